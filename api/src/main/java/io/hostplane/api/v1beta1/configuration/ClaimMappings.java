package io.hostplane.api.v1beta1.configuration;

import static io.hostplane.api.schema.Syntax.DNS_SUBDOMAIN;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.schema.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("How a token's claims become a user.")
public record ClaimMappings(
        Username username,
        @Nullable Groups groups,
        @Nullable Uid uid,

        @Doc("More attributes of the user.") @Size(max = 32) @Unique(by = "key") @Nullable
        List<Extra> extra) {

    @Model("Where the name comes from.")
    @Rule(value = "has(self.claim) != has(self.expression)", message = "set exactly one of claim and expression")
    @Rule(
            value = "!has(self.expression) || self.?prefixPolicy.orValue('') != 'Prefix'",
            message = "an expression takes no prefix: add it there")
    public record Username(
            @Doc("The claim with the name.") @Length(min = 1, max = 256) @Nullable
            String claim,

            @Doc("A CEL expression that gives it.") @Length(min = 1, max = 1024) @Nullable
            String expression,

            @Doc("When unset, any claim but 'email' gets the issuer as its prefix.")
            @OneOf({"", "NoPrefix", "Prefix"})
            @Nullable
            String prefixPolicy,

            @Variant(of = "prefixPolicy", value = "Prefix") @Nullable
            Prefix prefix) {}

    @Model("What goes before each name.")
    public record Prefix(@Doc("The text.") @Length(min = 1) String prefixString) {}

    @Model("Where the groups come from.")
    @Rule(
            value = "!has(self.expression) || self.?claim.orValue('') == '' && self.?prefix.orValue('') == ''",
            message = "an expression takes neither claim nor prefix")
    public record Groups(
            @Doc("The claim with the groups.") @Length(max = 256) @Nullable
            String claim,

            @Doc("A CEL expression that gives them.") @Length(min = 1, max = 1024) @Nullable
            String expression,

            @Doc("What goes before each group.") @Nullable String prefix) {}

    @Model("Where the UID comes from.")
    @Rule(value = "has(self.claim) != has(self.expression)", message = "set exactly one of claim and expression")
    public record Uid(
            @Doc("The claim with the UID.") @Length(min = 1, max = 256) @Nullable
            String claim,

            @Doc("A CEL expression that gives it.") @Length(min = 1, max = 1024) @Nullable
            String expression) {}

    @Model("One attribute of the user.")
    public record Extra(
            @Doc("The attribute, such as example.com/team.")
            @Length(min = 1, max = 510)
            @Matches(
                    value = "^" + DNS_SUBDOMAIN + "/(?s:.*)[\\w/.~%!$&'()*+;=:-]",
                    message = "must be a domain and a path, such as example.com/team")
            @Rule(
                    value = "self.indexOf('/') <= 253 && size(self) - self.indexOf('/') <= 257",
                    message = "the domain may have 253 characters, and the path 256")
            @Rule(
                    value = "!self.matches(r'^([^/]*\\.)?(kubernetes|k8s|openshift)\\.io/')",
                    message = "the domains kubernetes.io, k8s.io and openshift.io are reserved")
            String key,

            @Doc("A CEL expression that gives its values.") @Length(min = 1, max = 1024)
            String valueExpression) {}
}
