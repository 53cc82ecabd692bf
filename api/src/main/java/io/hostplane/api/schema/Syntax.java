package io.hostplane.api.schema;

/** Unanchored RE2 expressions, from which the model's patterns are put together. */
public final class Syntax {
    public static final String DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    public static final String DNS_SUBDOMAIN = DNS_LABEL + "(\\." + DNS_LABEL + ")*";
    public static final String DOMAIN = "([a-zA-Z0-9-]+\\.)+[a-zA-Z]{2,}";
    public static final String LABEL_VALUE = "([a-zA-Z0-9]([\\w.-]{0,61}[a-zA-Z0-9])?)?";

    public static final String LABEL_KEY = "(" + DNS_SUBDOMAIN + "/)?[a-zA-Z0-9]([\\w.-]{0,61}[a-zA-Z0-9])?";
    public static final String UUID = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
    public static final String VERSION_START = "\\d+\\.\\d+\\.\\d+";
    public static final String IAM_ROLE_START = "arn:aws(-cn|-us-gov)?:iam::\\d{12}:role/";

    /** Four numbers, of which none is checked against 255. */
    public static final String DOTTED_QUAD = "(\\d{1,3}\\.){3}\\d{1,3}";

    /** 0 to 255, with or without leading zeros. */
    public static final String OCTET = "([01]?\\d?\\d|2[0-4]\\d|25[0-5])";

    private static final String HEX = "[0-9a-fA-F]{1,4}";
    private static final String LEFT = "(" + HEX + ":)";
    private static final String RIGHT = "(:" + HEX + ")";

    /** Eight groups, or at most seven around a double colon. */
    public static final String IPV6 = "(" + LEFT + "{7}(" + HEX + "|:)"
            + ("|" + LEFT + "{1,6}(:|" + RIGHT + ")")
            + ("|" + LEFT + "{1,5}" + RIGHT + "{2}")
            + ("|" + LEFT + "{1,4}" + RIGHT + "{3}")
            + ("|" + LEFT + "{1,3}" + RIGHT + "{4}")
            + ("|" + LEFT + "{1,2}" + RIGHT + "{5}")
            + ("|" + LEFT + RIGHT + "{6}")
            + ("|:(:|" + RIGHT + "{1,7}))");

    private Syntax() {}
}
