package function

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

func jsonFunctions() []Function {
	since, recent := release.Since1_20, release.Since2_2
	const document = `lit("{\"a\": [1, 2]}")`
	encodable := param{name: "ANY", family: everything, fit: fitJSON}
	variant := func(name string, gives result, nullOnFailure bool) Function {
		return Function{
			Name: name, SQL: name + "(s[, allowDuplicateKeys])", InAPI: recent, shared: true,
			Example: `call("` + name + `", "[1, 2.50]")`,
			takes:   takes(text).optionally(boolean), gives: gives, code: strict(parseVariant(nullOnFailure)),
		}
	}
	return []Function{
		{
			Name: "IS_JSON", DSL: "s.isJson([kind])", SQL: "s IS [NOT] JSON [VALUE|OBJECT|ARRAY|SCALAR]", InAPI: since,
			InSQL:   since,
			Example: document + `.isJson(JsonType.OBJECT)`, takes: takes(text).optionally(symbol),
			gives: notNull(types.Of(types.Boolean)), code: lenient(isJSON),
		},
		{
			Name: "JSON_EXISTS", DSL: "s.jsonExists(path[, onError])", SQL: "JSON_EXISTS(s, path [behaviour ON ERROR])",
			InAPI: since, InSQL: since,
			Example: document + `.jsonExists("$.a[1]")`, takes: takes(text, fixedText).optionally(symbol),
			gives: exactly(types.Of(types.Boolean)), code: withPath(jsonExists),
		},
		{
			Name: "JSON_VALUE", DSL: "s.jsonValue(path[, type[, default]])", SQL: "JSON_VALUE(s, path [RETURNING type] ...)",
			InAPI: since, InSQL: since,
			Example: document + `.jsonValue("$.a[1]", DataTypes.INT())`,
			takes:   takes(text, fixedText, anything, symbol, anything, symbol, anything),
			gives:   nullable(likeArg(2)), code: compileJSONValue,
		},
		{
			Name: "JSON_QUERY", DSL: "s.jsonQuery(path[, wrapper[, onEmpty, onError]])", SQL: "JSON_QUERY(s, path ...)",
			InAPI: since, InSQL: since,
			Example: document + `.jsonQuery("$.a")`, gives: nullable(likeArg(2)), code: compileJSONQuery,
			takes: takes(text, fixedText, anything, symbol, symbol, symbol).where(checkEmptyObject),
		},
		{
			Name: "JSON_STRING", DSL: "jsonString(x)", SQL: "JSON_STRING(x)", InAPI: since, shared: true,
			Example: `jsonString(array(1, 2))`,
			takes:   takes(encodable), gives: givesText(), code: compileJSONString,
		},
		{
			Name: "JSON_OBJECT", DSL: "jsonObject(onNull, key, value, ...)", SQL: "JSON_OBJECT(key VALUE value, ...)",
			InAPI: since, InSQL: since,
			Example: `jsonObject(JsonOnNull.NULL, "a", 1)`,
			takes:   takes(symbol).or(symbol, encodable).andMore().where(checkJSONKeys),
			gives:   notNull(types.String()), code: compileJSONConstructor,
		},
		{
			Name: "JSON_ARRAY", DSL: "jsonArray(onNull, value, ...)", SQL: "JSON_ARRAY(value, ...)", InAPI: since, InSQL: since,
			Example: `jsonArray(JsonOnNull.NULL, 1, "a")`, takes: takes(symbol).or(symbol, encodable).andMore(),
			gives: notNull(types.String()), code: compileJSONConstructor,
		},
		{
			Name: "JSON", DSL: "json(s)", SQL: "JSON(s)", InAPI: recent, shared: true,
			Example: `jsonObject(JsonOnNull.NULL, "a", json("[1, 2]"))`,
			takes:   takes(text), gives: givesText(), code: strict(normalizeJSON),
		},
		{
			Name: "JSON_QUOTE", DSL: "s.jsonQuote()", SQL: "JSON_QUOTE(s)", InAPI: recent, shared: true,
			Example: `lit("a/b").jsonQuote()`,
			takes:   takes(text), gives: givesText(), code: ofText(quoteJSON),
		},
		{
			Name: "JSON_UNQUOTE", DSL: "s.jsonUnquote()", SQL: "JSON_UNQUOTE(s)", InAPI: recent, shared: true,
			Example: `lit("\"a\"").jsonUnquote()`,
			takes:   takes(text), gives: givesText(), code: strict(unquoteJSON),
		},
		variant("PARSE_JSON", fixed(types.Of(types.Variant)), false),
		variant("TRY_PARSE_JSON", exactly(types.Of(types.Variant)), true),
	}
}

func (s *site) parseJSON(text string) (document any, ok bool) {
	document, err := jsonpath.Parse(text)
	if errors.Is(err, jsonpath.ErrTooDeep) {
		s.raise(limit.TooDeep(limit.CallDepth))
	}
	return document, err == nil
}

func malformedJSON(text string) *diag.Failure {
	if complaint := jsonpath.Complaint(text); complaint != "" {
		return diag.Reject("org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParseException", "%s", complaint)
	}
	return diag.Unsupported("the exception for this malformed JSON")
}

func isJSON(s *site, args []value.Value) value.Value {
	document, ok := s.parseJSON(args[0].Str())
	_, isObject := document.(jsonpath.Object)
	_, isArray := document.([]any)
	switch args[len(args)-1].Str() {
	case "OBJECT":
		ok = ok && isObject
	case "ARRAY":
		ok = ok && isArray
	case "SCALAR":
		ok = ok && !isObject && !isArray
	}
	return value.Bool(ok)
}

// found is what a path gives in a document. Nothing is a nil document; a failure is what ERROR ON ERROR would throw.
type found struct {
	document any
	lax      bool
	failure  *diag.Failure
}

// withPath is code for a function of a JSON text and a path.
func withPath(f func(s *site, at found, args []value.Value) value.Value) code {
	return func(s *site) Eval {
		compile := remembering(func(spec string) (*jsonpath.Path, *diag.Failure) {
			path, err := jsonpath.Compile(spec)
			if errors.Is(err, jsonpath.ErrUnsupported) {
				s.raise(diag.Unsupported("the JSON path %s", spec))
			}
			return path, diag.AsFailure(err)
		})
		return s.apply(func(s *site, args []value.Value) value.Value {
			if args[0].IsNull() || args[1].IsNull() {
				return value.Null
			}
			path, invalid := compile(args[1].Str())
			at := found{lax: path.Lax}
			switch document, ok := s.parseJSON(args[0].Str()); {
			case !ok && path.Lax:
			case !ok:
				at.failure = malformedJSON(args[0].Str())
			case invalid != nil || document == nil:
				at.failure = diag.Unsupported("the message of ERROR ON ERROR for a malformed path or a null document")
			default:
				var missing string
				at.document, missing = path.Read(document, func(values int) bool { return s.afford(16 * values) })
				if missing != "" && !path.Lax {
					at.failure = diag.Reject(s.pathNotFound(), "%s", missing)
				} else if at.document == nil && !path.Lax {
					at.failure = diag.Reject(tableRuntimeException, "Strict jsonpath mode requires a non empty returned value, but is null")
				}
			}
			return f(s, at, args)
		}, false)
	}
}

func (s *site) pathNotFound() string {
	const class = "shaded.com.jayway.jsonpath.PathNotFoundException"
	if s.Release.Has(release.UnifiedJSONPathShading) {
		return "org.apache.flink." + class
	}
	return "org.apache.flink.table." + class
}

func jsonExists(s *site, at found, args []value.Value) value.Value {
	if at.failure == nil {
		return value.Bool(at.document != nil)
	}
	switch onError := args[len(args)-1].Str(); onError {
	case "ERROR":
		return s.raise(at.failure)
	case "UNKNOWN":
		return value.Null
	default:
		return value.Bool(onError == "TRUE")
	}
}

func compileJSONValue(s *site) Eval {
	class := map[types.Root]string{
		types.Varchar: "", types.Boolean: "java.lang.Boolean", types.Integer: "java.lang.Integer", types.Double: s.fractionClass(),
	}
	wanted, supported := class[s.Type.Root]
	if !supported {
		return s.refuse(s.proposeCastOfText(s.cannotReturn().Explain("json-returning", "type", s.Type), s.Type))
	}
	const onEmpty, onError = 3, 5 // the arguments with each behaviour, which its default follows
	for _, clause := range []int{onEmpty, onError} {
		switch fallback := s.Args[clause+1]; {
		case s.Args[clause].Value.Str() != "DEFAULT":
		case fallback.Kind == typed.Column:
			return s.refuse(diag.Reject("java.util.NoSuchElementException", "None.get").At(fallback.Range).Explain("json-returning.default"))
		case !isLiteral(fallback):
			return s.refuse(diag.Unsupported("a computed DEFAULT in JSON_VALUE"))
		case fallback.IsNull():
			s.odd("odd-value.null-default")
			return constant(value.Null)
		}
	}
	return withPath(func(s *site, at found, args []value.Value) value.Value {
		clause := onError
		switch {
		case at.failure != nil:
		case at.document == nil, at.lax && !jsonpath.IsScalar(at.document):
			clause, at.failure = onEmpty, diag.Reject(tableRuntimeException, "Empty result of JSON_VALUE function is not allowed")
		case !jsonpath.IsScalar(at.document):
			at.failure = diag.Reject(tableRuntimeException,
				"Strict jsonpath mode requires scalar value, and the actual value is: ''%s''", s.javaText(at.document))
		default:
			return s.returned(s.javaText(at.document), s.classOf(at.document), wanted)
		}
		switch fallback, t := args[clause+1], s.typeOf(clause+1); {
		case args[clause].Str() == "ERROR":
			return s.raise(at.failure)
		case args[clause].Str() == "NULL":
			return value.Null
		default:
			return s.returned(value.Printer{}.Java(fallback, t), internalClass(t), wanted)
		}
	})(s)
}

// cannotReturn is the planner's refusal of a RETURNING type. It names JSON_VALUE for JSON_QUERY too.
func (s *site) cannotReturn() *diag.Failure {
	return diag.Reject(cast.CodeGenException, "Unsupported type '%s' for RETURNING in JSON_VALUE().", s.summary(s.Type))
}

// proposeCastOfText offers to read a JSON value as text and to cast that, if the call has no behaviours that would be lost.
func (s *site) proposeCastOfText(failure *diag.Failure, to *types.Type) *diag.Failure {
	if s.Args[3].Value.Str() == "NULL" && s.Args[5].Value.Str() == "NULL" && to.Is(types.Predefined) {
		asText := fix.Method(fix.Written(s.Args[0].Range), "jsonValue", fix.Text(s.Args[1].Value.Str()))
		if isSQL(s.Expr) {
			asText = fix.Call("JSON_VALUE", fix.Written(s.Args[0].Range), fix.Written(s.Args[1].Range))
		}
		failure.Propose(diag.Say("json-returning.cast", "type", to), fix.Replace(s.Range, fix.Cast(asText, to)))
	}
	return failure
}

func internalClass(t *types.Type) string {
	if t.Is(types.CharacterStrings) {
		return "org.apache.flink.table.data.binary.BinaryStringData"
	}
	if t.Root == types.Decimal {
		return "org.apache.flink.table.data.DecimalData"
	}
	return "java.lang." + infoNameOf(t)
}

func (s *site) fractionClass() string {
	if s.Release.Has(release.ExactJSONNumbers) {
		return "java.math.BigDecimal"
	}
	return "java.lang.Double"
}

func (s *site) classOf(scalar any) string {
	number, isNumber := scalar.(json.Number)
	if _, isBool := scalar.(bool); isBool {
		return "java.lang.Boolean"
	} else if !isNumber {
		return "java.lang.String"
	}
	switch n, err := number.Int64(); {
	case strings.ContainsAny(string(number), ".eE"):
		return s.fractionClass()
	case err != nil:
		return "java.math.BigInteger"
	case n != int64(int32(n)):
		return "java.lang.Long"
	}
	return "java.lang.Integer"
}

// returned converts a scalar by a Java cast, so that 1 is no DOUBLE and "1" no INT.
func (s *site) returned(text, class, wanted string) value.Value {
	if wanted != "" && class != wanted {
		failure, to := typeinfo.CastFailure(class, wanted, s.Release), s.Type
		if class == "java.lang.Long" && to.Root == types.Integer {
			to = types.Of(types.BigInt)
		}
		return s.raise(s.proposeCastOfText(failure.Explain("json-returning.value", "value", text, "type", s.Type), to))
	}
	convert, _ := s.casts().New(types.String(), s.Type)
	v, _ := convert(value.String(text))
	return v
}

// respell writes a number as it comes out of the Java object that it was read into.
func (s *site) respell(number string) string {
	if !strings.ContainsAny(number, ".eE") {
		if number == "-0" {
			return "0"
		}
		return number
	}
	if d, err := javanum.ParseDecimal(number); err == nil && s.Release.Has(release.ExactJSONNumbers) {
		return javanum.DecimalString(d)
	}
	f, _ := javanum.ParseDouble(number)
	return javanum.FormatDouble(f)
}

// javaText is toString of the Java object for a document.
func (s *site) javaText(document any) string {
	var parts []string
	switch document := document.(type) {
	case nil:
		return "null"
	case string:
		return document
	case []any:
		for _, item := range document {
			parts = append(parts, s.javaText(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case jsonpath.Object:
		for _, member := range document {
			parts = append(parts, member.Key+"="+s.javaText(member.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return s.queried(document)
}

// queried writes a document that was parsed from text.
func (s *site) queried(document any) string {
	return jsonpath.Writer{SortKeys: s.Release.Has(release.JSONQuerySortsKeys), Number: s.respell}.Write(document)
}

func checkEmptyObject(c *call, all []*types.Type) string {
	for i, event := range []string{"empty", "error"} {
		if all[2].Root == types.Array && c.args[4+i].Value.Str() == "EMPTY_OBJECT" {
			return fmt.Sprintf("Illegal on %s behavior 'EMPTY OBJECT' for return type: %s", event, c.summary(all[2]))
		}
	}
	return ""
}

func compileJSONQuery(s *site) Eval {
	switch t := s.Type; {
	case t.Root == types.Array && t.Elem.Root != types.Varchar:
		return s.refuse(diag.Reject(cast.CodeGenException, "Unsupported array element type '%s' for RETURNING ARRAY in JSON_QUERY().",
			s.summary(t.Elem)).Explain("json-returning.query", "type", t))
	case t.Root != types.Array && t.Root != types.Varchar:
		return s.refuse(s.cannotReturn().Explain("json-returning.query", "type", t))
	}
	return withPath(jsonQuery)(s)
}

func jsonQuery(s *site, at found, args []value.Value) value.Value {
	items, isArray := at.document.([]any)
	if wrapper := args[3].Str(); at.document != nil &&
		(wrapper == "UNCONDITIONAL_ARRAY" || wrapper == "CONDITIONAL_ARRAY" && !isArray) {
		items, isArray = []any{at.document}, true
		at.document = items
	}
	behaviour, asArray := args[5].Str(), s.Type.Root == types.Array
	switch {
	case at.failure != nil:
	case at.document == nil, at.lax && jsonpath.IsScalar(at.document):
		behaviour, at.failure = args[4].Str(), diag.Reject(tableRuntimeException, "Empty result of JSON_QUERY function is not allowed")
	case asArray && !isArray && !jsonpath.IsScalar(at.document):
		at.failure = typeinfo.CastFailure("java.util.LinkedHashMap", "java.util.List", s.Release)
	case jsonpath.IsScalar(at.document):
		at.failure = diag.Reject(tableRuntimeException,
			"Strict jsonpath mode requires array or object value, and the actual value is: ''%s''", s.javaText(at.document))
	case asArray:
		texts := make([]value.Value, len(items))
		for i, item := range items {
			switch _, isText := item.(string); {
			case item == nil:
			case isText, !s.Release.Has(release.JSONArrayElementsAreJSON):
				texts[i] = value.String(s.javaText(item))
			default:
				texts[i] = value.String(s.queried(item))
			}
		}
		return value.List(texts)
	default:
		return value.String(s.queried(at.document))
	}
	switch {
	case behaviour == "ERROR":
		return s.raise(at.failure)
	case behaviour == "NULL":
		return value.Null
	case asArray:
		return value.List(nil)
	case behaviour == "EMPTY_ARRAY":
		return value.String("[]")
	}
	return value.String("{}")
}
