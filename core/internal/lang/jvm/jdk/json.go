package jdk

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/lang/jvm/host"
)

// A parsed document is made of maps, lists and plain values, as fastjson's is. Jackson and Gson wrap each in a node.
const (
	jsonObjectClass = "com.alibaba.fastjson.JSONObject"
	jsonArrayClass  = "com.alibaba.fastjson.JSONArray"
	jsonNodeClass   = "com.fasterxml.jackson.databind.JsonNode"
	mapperClass     = "com.fasterxml.jackson.databind.ObjectMapper"
	gsonClass       = "com.google.gson.Gson"
	shadedJackson   = "org.apache.flink.shaded.jackson2."
	deepestJSON     = 64
)

// mapper is an ObjectMapper or a Gson.
type mapper struct{ class string }

func (m mapper) JavaClass() string { return m.class }

type jsonNode struct{ value host.Value }

func (*jsonNode) JavaClass() string { return jsonNodeClass }

func (n *jsonNode) String() string { return writeJSON(n.value, false) }

// Items implements [host.Iterable].
func (n *jsonNode) Items() []host.Value {
	var nodes []host.Value
	if list, ok := n.value.(*host.List); ok {
		for _, item := range list.Items {
			nodes = append(nodes, &jsonNode{item})
		}
	}
	return nodes
}

func jsonClasses() []host.Class {
	return []host.Class{
		class("com.alibaba.fastjson.JSON", declareFastJSON),
		class(jsonObjectClass, declareJSONContainer, "JSON", host.MapClass),
		class(jsonArrayClass, declareJSONContainer, "JSON", host.ListClass),
		class("org.json.JSONObject", declareJSONContainer),
		class("cn.hutool.json.JSONUtil", declareFastJSON),
		class(mapperClass, declareMapper(mapperClass)), class(shadedJackson+mapperClass, declareMapper(mapperClass)),
		class(gsonClass, declareMapper(gsonClass)),
		class("com.google.gson.JsonParser", declareMapper(gsonClass)),
		class(jsonNodeClass, declareJSONNode),
		class("com.google.gson.JsonObject", nil, jsonNodeClass),
	}
}

func malformed(c *host.Call, why string) error {
	class := "com.alibaba.fastjson.JSONException"
	switch as[mapper](c.Receiver).class {
	case mapperClass:
		class = "com.fasterxml.jackson.core.JsonParseException"
	case gsonClass:
		class = "com.google.gson.JsonSyntaxException"
	}
	return host.Throw(class, "%s", why)
}

// parseJSON reads the first argument, and binds it to the class that is the second, if any.
func parseJSON(result string, wrap func(host.Value) host.Value) host.Func {
	return func(c *host.Call) (host.Value, error) {
		target, bound := c.Arg(1).(host.ClassLiteral)
		if c.Unknown() != nil {
			if !bound {
				target.Type = c.Library.Type(result)
			}
			parsed := c.Derive(target.Type)
			parsed.Step = host.JSONStep
			return parsed, nil
		}
		text := host.ToString(c.Arg(0))
		if bytes, ok := c.Arg(0).(*host.Array); ok {
			text = string(host.Bytes(bytes))
		}
		if strings.TrimSpace(text) == "" {
			return nil, nil
		}
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		document, err := readJSON(decoder, deepestJSON)
		switch _, tooDeep := errors.AsType[*diag.Failure](err); {
		case tooDeep:
			return nil, err
		case err != nil:
			return nil, malformed(c, err.Error())
		case !bound:
			return wrap(document), c.Spend(len(text) / 4)
		case c.Name == "parseArray":
			target.Type = typeinfo.Ref{Name: host.ListClass, Args: []typeinfo.Ref{target.Type}}
		}
		if err := c.Spend(len(text) / 4); err != nil {
			return nil, err
		}
		return bindJSON(c, document, target.Type)
	}
}

func readJSON(decoder *json.Decoder, depth int) (host.Value, error) {
	token, err := decoder.Token()
	if number, ok := token.(json.Number); ok {
		if n, err := strconv.ParseInt(string(number), 10, 64); err == nil && n == int64(int32(n)) {
			return int32(n), nil
		} else if err == nil {
			return n, nil
		}
		return javanum.ParseDecimal(string(number))
	}
	open, nested := token.(json.Delim)
	if err != nil || !nested {
		return token, err
	}
	if depth == 0 {
		return nil, limit.TooDeep(deepestJSON)
	}
	var items []host.Value
	for decoder.More() {
		item, err := readJSON(decoder, depth-1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := decoder.Token(); err != nil || open == '[' {
		return &host.List{Class: jsonArrayClass, Items: items}, err
	}
	object := &host.Map{Class: jsonObjectClass}
	for i := 0; i+1 < len(items); i += 2 {
		object.Put(items[i], items[i+1])
	}
	return object, nil
}

func unwrapped(v host.Value) host.Value { return v }

func declareFastJSON(m *host.Members) {
	m.Methods("static parseObject(?); static parseObject(?, Class); static parse(?); static parseObj(?); static toBean(?, Class)",
		parseJSON(jsonObjectClass, unwrapped))
	m.Methods("static parseArray(?); static parseArray(?, Class)", parseJSON(jsonArrayClass, unwrapped))
	m.Methods("static toJSONString(Object) String; static toJsonStr(Object) String", func(c *host.Call) (host.Value, error) {
		return toJSON(c, c.Arg(0), true)
	})
	m.Methods("toJSONString() String; toString() String", func(c *host.Call) (host.Value, error) {
		return toJSON(c, c.Receiver, true)
	})
	m.Method("toJavaObject(Class)", func(c *host.Call) (host.Value, error) {
		document := c.Receiver
		c.Receiver = nil
		return bindJSON(c, document, as[host.ClassLiteral](c.Arg(0)).Type)
	})
}

// child returns the part of a document at a key or an index.
func child(document, at host.Value) (host.Value, bool) {
	if object, ok := document.(*host.Map); ok {
		return object.Get(at)
	}
	if list, ok := document.(*host.List); ok {
		if i, ok := host.Integer(at); ok && i >= 0 && i < int64(len(list.Items)) {
			return list.Items[i], true
		}
	}
	return nil, false
}

func declareJSONContainer(m *host.Members) {
	pure(m, "new()", func(*host.Call) host.Value { return &host.Map{Class: jsonObjectClass} })
	m.Method("new(?)", parseJSON(jsonObjectClass, unwrapped))
	getters := map[string]string{
		"String": "String", "Str": "String", "Integer": "Integer", "Int": "int", "IntValue": "int",
		"Long": "Long", "LongValue": "long", "Double": "Double", "DoubleValue": "double", "Float": "Float", "FloatValue": "float",
		"Boolean": "Boolean", "BooleanValue": "boolean", "BigDecimal": "BigDecimal", "Timestamp": "Timestamp",
		"Date": "java.util.Date", "JSONObject": jsonObjectClass, "JSONArray": jsonArrayClass,
	}
	for name, result := range getters {
		m.Method("get"+name+"(Object) "+result, func(c *host.Call) (host.Value, error) {
			v, _ := child(c.Receiver, c.Arg(0))
			return bindJSON(c, v, c.Library.Type(result))
		})
	}
}

func declareMapper(class string) func(*host.Members) {
	return func(m *host.Members) {
		pure(m, "new()", func(*host.Call) host.Value { return mapper{class} })
		m.Methods("readValue(?, Class); fromJson(?, Class); readTree(?); parse(?); static parseString(?)",
			parseJSON(jsonNodeClass, func(v host.Value) host.Value { return &jsonNode{v} }))
		m.Methods("writeValueAsString(Object) String; toJson(Object) String", func(c *host.Call) (host.Value, error) {
			return toJSON(c, c.Arg(0), false)
		})
		pure(m, "configure(?...) Self; registerModule(?) Self; disable(?...) Self; enable(?...) Self;"+
			"findAndRegisterModules() Self", receiver)
	}
}

func declareJSONNode(m *host.Members) {
	on(m, "get(Object) JsonNode; path(Object) JsonNode; getAsJsonObject(Object) JsonNode; getAsJsonArray(Object) JsonNode",
		func(n *jsonNode, c *host.Call) host.Value {
			if v, ok := child(n.value, c.Arg(0)); ok || c.Name == "path" {
				return &jsonNode{v}
			}
			return nil
		})
	on(m, "at(String) JsonNode", func(n *jsonNode, c *host.Call) host.Value {
		v := n.value
		for _, key := range strings.Split(c.Text(0), "/")[1:] {
			if i, err := strconv.ParseInt(key, 10, 32); err == nil && as[*host.List](v) != nil {
				v, _ = child(v, int32(i))
			} else {
				v, _ = child(v, strings.NewReplacer("~1", "/", "~0", "~").Replace(key))
			}
		}
		return &jsonNode{v}
	})
	pure(m, "getAsJsonObject() JsonNode; getAsJsonArray() JsonNode", receiver)
	on(m, "has(Object) boolean; hasNonNull(Object) boolean", func(n *jsonNode, c *host.Call) host.Value {
		v, ok := child(n.value, c.Arg(0))
		return ok && (v != nil || c.Name == "has")
	})
	on(m, "isNull() boolean; isJsonNull() boolean", func(n *jsonNode, _ *host.Call) host.Value { return n.value == nil })
	on(m, "size() int", func(n *jsonNode, _ *host.Call) host.Value { return int32(len(itemsOf(n.value))) })
	for title, result := range map[string]string{"Text": "String", "String": "String", "Int": "int", "Long": "long",
		"Double": "double", "Boolean": "boolean"} {
		m.Methods("as"+title+"() "+result+"; getAs"+title+"() "+result+";"+strings.ToLower(title)+"Value() "+result,
			func(c *host.Call) (host.Value, error) {
				return bindJSON(c, as[*jsonNode](c.Receiver).value, c.Library.Type(result))
			})
		m.Method("as"+title+"("+result+") "+result, func(c *host.Call) (host.Value, error) {
			if v := as[*jsonNode](c.Receiver).value; v != nil {
				return bindJSON(c, v, c.Library.Type(result))
			}
			return c.Arg(0), nil
		})
	}
}
