package sample;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;

/** Gives each value of a type one spelling, so that 1.50 equals 1.5. Text that is no value of the type stays as it is. */
final class Values {
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-M-d[ H:mm[:ss[").appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true).appendPattern("]]][XXX]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0).toFormatter();

    private Values() {}

    /** A row on one line. Text is in quotes, which tells it from NULL. */
    static String line(List<String> texts, RowType row) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            String text = texts.get(i);
            LogicalType type = row.getTypeAt(i);
            if (text != null && type.is(LogicalTypeFamily.CHARACTER_STRING)) {
                values.add('"' + canonical(text, type).replace("\"", "\"\"") + '"');
            } else {
                values.add(text == null || text.isEmpty() ? "NULL" : canonical(text, type));
            }
        }
        return "(" + String.join(", ", values) + ")";
    }

    /** A value as an expected file would have it. */
    static String print(Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof byte[] bytes) {
            return "x'" + HexFormat.of().formatHex(bytes) + "'";
        } else if (value instanceof Row row) {
            return join(IntStream.range(0, row.getArity()).mapToObj(row::getField), "(", ")");
        } else if (value instanceof Map<?, ?> map) {
            return join(map.entrySet().stream().map(entry -> print(entry.getKey()) + "=" + print(entry.getValue())), "{", "}");
        } else if (value.getClass().isArray()) {
            return join(IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)), "[", "]");
        } else if (value instanceof Period period) {
            long months = Math.abs(period.toTotalMonths());
            return "%s%d-%02d".formatted(period.isNegative() ? "-" : "+", months / 12, months % 12);
        } else if (value instanceof Duration length) {
            return "%s%d %tT.%3$tL".formatted(length.isNegative() ? "-" : "+", length.abs().toDays(), LocalTime.MIDNIGHT.plus(length.abs()));
        }
        return value.toString();
    }

    private static String join(Stream<?> parts, String open, String close) {
        return parts.map(Values::print).collect(Collectors.joining(", ", open, close));
    }

    private static String canonical(String written, LogicalType type) {
        if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return written.replace("\r\n", "\n");
        }
        String text = written.strip();
        try {
            return text.equalsIgnoreCase("NULL") ? "NULL" : switch (type.getTypeRoot()) {
                case BOOLEAN, BINARY, VARBINARY -> text.toLowerCase();
                case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> new BigDecimal(text).stripTrailingZeros().toPlainString();
                // Adding zero turns -0.0 into 0.0.
                case FLOAT -> String.valueOf(Float.parseFloat(text) + 0.0f);
                case DOUBLE -> String.valueOf(Double.parseDouble(text) + 0.0);
                case TIME_WITHOUT_TIME_ZONE -> moment("1970-01-01 " + text, type).toLocalTime().toString();
                case DATE -> moment(text, type).toString().replaceFirst("T00:00$", "");
                case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> moment(text, type).toString();
                case ARRAY, MAP, MULTISET, ROW -> canonicalParts(text, type);
                default -> text;
            };
        } catch (NumberFormatException | DateTimeException | IndexOutOfBoundsException notOfTheType) {
            return text;
        }
    }

    private static LocalDateTime moment(String text, LogicalType type) {
        TemporalAccessor parsed = TIMESTAMP.parse(text.replace('T', ' ').replace('/', '-'));
        LocalDateTime local = LocalDateTime.from(parsed);
        if (!parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
            return local;
        } else if (!type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)) {
            throw new DateTimeException("The type has no zone.");
        }
        ZoneId session = ZoneId.of(SampleData.configuration().getString("table.local-time-zone", "UTC"));
        return LocalDateTime.ofInstant(local.toInstant(ZoneOffset.from(parsed)), session);
    }

    private static String canonicalParts(String text, LogicalType type) {
        List<LogicalType> types = type.getChildren();
        List<String> parts = splitOutsideBrackets(text.substring(1, text.length() - 1));
        boolean hasEntries = type.isAnyOf(LogicalTypeRoot.MAP, LogicalTypeRoot.MULTISET);
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            if (hasEntries) {
                String[] entry = part.split("=", 2);
                parts.set(i, canonical(entry[0], types.get(0)) + "=" + (types.size() > 1 ? canonical(entry[1], types.get(1)) : entry[1]));
            } else {
                parts.set(i, canonical(part, types.get(type.is(LogicalTypeRoot.ROW) ? i : 0)));
            }
        }
        if (hasEntries) {
            parts.sort(null);
        }
        return text.charAt(0) + String.join(", ", parts) + text.charAt(text.length() - 1);
    }

    private static List<String> splitOutsideBrackets(String text) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            if ("([{".indexOf(text.charAt(i)) >= 0) {
                depth++;
            } else if (")]}".indexOf(text.charAt(i)) >= 0) {
                depth--;
            } else if (depth == 0 && text.startsWith(", ", i)) {
                parts.add(text.substring(start, i));
                start = i + 2;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
