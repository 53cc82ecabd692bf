package io.hostplane.hostedcluster.hypershift.go;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.common.status.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Go writes a quantity with the largest unit that leaves a whole number: {@code 8192Mi} as {@code 8Gi}. */
public final class GoQuantity {
    private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final List<String> DECIMAL = List.of("", "k", "M", "G", "T", "P", "E");
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

    private GoQuantity() {}

    /** For a number of bytes. Throws a {@link Problem} that names the field for any other quantity. */
    public static String ofBytes(Quantity quantity, String field) {
        BigDecimal amount = amount(quantity);
        if (amount.compareTo(BigDecimal.ONE) < 0 || amount.compareTo(LARGEST) > 0) {
            throw Problem.invalid("%s is %s. Make it a size such as 8Gi.".formatted(field, quantity));
        }
        long number = amount.setScale(0, RoundingMode.UP).longValueExact();
        String unit = quantity.getFormat();
        boolean binary = unit.endsWith("i");
        int base = binary ? 1024 : 1000;
        int power = 0;
        for (; number % base == 0; power++) {
            number /= base;
        }
        if (power > 0 && unit.matches("[eE].+")) {
            return number + "e" + 3 * power;
        }
        return number + (binary ? BINARY : DECIMAL).get(power);
    }

    private static BigDecimal amount(Quantity quantity) {
        try {
            return quantity.getNumericalAmount();
        } catch (ArithmeticException | IllegalArgumentException e) {
            return BigDecimal.ZERO;
        }
    }
}
