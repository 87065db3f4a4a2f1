package sample;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.CompositeType;
import org.apache.flink.api.java.typeutils.ListTypeInfo;
import org.apache.flink.api.java.typeutils.MapTypeInfo;
import org.apache.flink.api.java.typeutils.ObjectArrayTypeInfo;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.api.java.typeutils.runtime.TupleSerializerBase;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.RowUtils;

/** Makes records of JSON. Decimals, dates and times are ISO text, and a map is a list of pairs. */
final class SampleRecords {
    private static final ObjectMapper JSON = new ObjectMapper();

    private SampleRecords() {}

    @SuppressWarnings("unchecked")
    static <T> T parse(String line, TypeInformation<T> type) throws Exception {
        return (T) value(JSON.readTree(line), type);
    }

    private static Object value(JsonNode json, TypeInformation<?> type) throws Exception {
        if (json == null || json.isNull()) {
            return null;
        } else if (type instanceof CompositeType) {
            return composite(json, (CompositeType<?>) type);
        } else if (type instanceof MapTypeInfo) {
            MapTypeInfo<?, ?> mapType = (MapTypeInfo<?, ?>) type;
            Map<Object, Object> map = new LinkedHashMap<>();
            for (JsonNode pair : json) {
                map.put(value(pair.get(0), mapType.getKeyTypeInfo()), value(pair.get(1), mapType.getValueTypeInfo()));
            }
            return map;
        } else if (type instanceof ListTypeInfo) {
            List<Object> list = new ArrayList<>();
            for (JsonNode element : json) {
                list.add(value(element, ((ListTypeInfo<?>) type).getElementTypeInfo()));
            }
            return list;
        } else if (json.isArray()) {
            Class<?> elementClass = type.getTypeClass().getComponentType();
            TypeInformation<?> elementType = type instanceof ObjectArrayTypeInfo
                    ? ((ObjectArrayTypeInfo<?, ?>) type).getComponentInfo()
                    : TypeInformation.of(elementClass);
            Object array = Array.newInstance(elementClass, json.size());
            for (int i = 0; i < json.size(); i++) {
                Array.set(array, i, value(json.get(i), elementType));
            }
            return array;
        }
        return atom(json.asText(), type.getTypeClass());
    }

    private static Object composite(JsonNode json, CompositeType<?> type) throws Exception {
        String[] names = type.getFieldNames();
        Object[] fields = new Object[names.length];
        for (int i = 0; i < names.length; i++) {
            fields[i] = value(json.get(names[i]), type.getTypeAt(i));
        }
        if (type instanceof RowTypeInfo) {
            LinkedHashMap<String, Integer> positions = new LinkedHashMap<>();
            for (String name : names) {
                positions.put(name, positions.size());
            }
            RowKind kind = RowKind.fromByteValue((byte) json.path("$kind").asInt());
            return RowUtils.createRowWithNamedPositions(kind, fields, positions);
        } else if (type instanceof PojoTypeInfo) {
            Object pojo = type.getTypeClass().getConstructor().newInstance();
            for (int i = 0; i < fields.length; i++) {
                Field field = ((PojoTypeInfo<?>) type).getPojoFieldAt(i).getField();
                field.setAccessible(true);
                if (fields[i] != null) {
                    field.set(pojo, fields[i]);
                }
            }
            return pojo;
        }
        return ((TupleSerializerBase<?>) type.createSerializer(new SerializerConfigImpl())).createInstance(fields);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Object atom(String text, Class<?> type) {
        switch (type.getName()) {
            case "java.lang.Boolean": return Boolean.valueOf(text);
            case "java.lang.Byte": return Byte.valueOf(text);
            case "java.lang.Short": return Short.valueOf(text);
            case "java.lang.Integer": return Integer.valueOf(text);
            case "java.lang.Long": return Long.valueOf(text);
            case "java.lang.Float": return Float.valueOf(text);
            case "java.lang.Double": return Double.valueOf(text);
            case "java.lang.Character": return text.charAt(0);
            case "java.math.BigDecimal": return new BigDecimal(text);
            case "java.math.BigInteger": return new BigInteger(text);
            case "java.sql.Date": return java.sql.Date.valueOf(text);
            case "java.sql.Time": return java.sql.Time.valueOf(LocalTime.parse(text));
            case "java.sql.Timestamp": return java.sql.Timestamp.valueOf(LocalDateTime.parse(text));
            case "java.time.LocalDate": return LocalDate.parse(text);
            case "java.time.LocalTime": return LocalTime.parse(text);
            case "java.time.LocalDateTime": return LocalDateTime.parse(text);
            case "java.time.Instant": return Instant.parse(text + "Z");
            case "[B": return Base64.getDecoder().decode(text);
            default: return type.isEnum() ? Enum.valueOf((Class) type, text) : text;
        }
    }
}
