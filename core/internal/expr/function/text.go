package function

import (
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/release"
	"tableplay/core/types"
)

func textFunctions() []Function {
	since := release.Since1_20
	recase := func(name, method string, f func(string) string, aliases ...string) Function {
		return Function{
			Name: name, Aliases: aliases, DSL: "s." + method + "()", SQL: strings.ToUpper(name) + "(s)",
			Example: `lit("table API").` + method + "()",
			takes:   takes(text), gives: likeArg(0), code: ofText(f),
		}
	}
	substring := func(name, sql string, inAPI release.Feature) Function {
		return Function{
			Name: name, DSL: "s." + name + "(from[, length])", SQL: sql, InAPI: inAPI,
			Example: `lit("playground").` + name + "(5, 3)",
			takes:   takes(text, integer).optionally(integer), gives: varyingLike(0), sqlGives: nullable(varyingLike(0)),
			code: ofInts(substringOf),
		}
	}
	side := func(name string, f body) Function {
		return Function{
			Name: name, DSL: "s." + name + "(length)", SQL: strings.ToUpper(name) + "(s, length)", InAPI: since,
			Example: `lit("playground").` + name + "(4)",
			takes:   takes(text, whole), gives: varyingLike(0), sqlGives: nullable(varyingLike(0)), code: ofInts(f),
		}
	}
	trimmer := func(name string, leading bool) Function {
		return Function{
			Name: name, DSL: "s." + name + "([characters])", SQL: strings.ToUpper(name) + "(s[, characters])",
			Example: `lit("  a  ").` + name + `().plus("|")`,
			takes:   takes(text).optionally(text).in(release.ExtraTextArguments), gives: varyingLike(0),
			code: strict(trimEnds(leading, !leading)),
		}
	}
	pad := func(name string, left bool) Function {
		return Function{
			Name: name, DSL: "s." + name + "(length, pad)", SQL: strings.ToUpper(name) + "(s, length, pad)",
			Example: `lit("7").` + name + `(3, "0")`,
			takes:   takes(text, integer, text), gives: givesText(), code: ofInts(padder(left)),
		}
	}
	affix := func(name, method string, has func(s, affix string) bool) Function {
		return Function{
			Name: name, DSL: "s." + method + "(part)", SQL: name + "(s, part)", InAPI: release.Since2_2, shared: true,
			Example: `lit("flink").` + method + `("fl")`, takes: takes(text, text).or(binary, binary), gives: givesBoolean(),
			code: strict(func(_ *site, args []value.Value) value.Value { return value.Bool(has(args[0].Str(), args[1].Str())) }),
		}
	}
	classifier := func(name, example string, holds func(value.Value) bool) Function {
		return Function{
			Name: name, SQL: name + "(x)", Example: `callSql("` + name + "('" + example + `')")`, takes: takes(text).or(number),
			gives: notNull(types.Of(types.Boolean)), code: test(holds),
		}
	}
	return []Function{
		{
			Name: "concat", DSL: "concat(s, ...) | s.concat(other)", SQL: "CONCAT(s, ...) | a || b",
			Example: `concat("table", "play")`,
			takes:   takes(text).andMore().or(binary).andMore(), gives: nullIfAny(concatenatedType),
			sqlTakes: takes(text).andMore(), sqlGives: givesText(), code: compileConcat,
		},
		{
			Name: "concat_ws", DSL: "concatWs(separator, s, ...)", SQL: "CONCAT_WS(separator, s, ...)",
			Example: `concatWs("-", "a", "b")`,
			takes:   takes(text).andMore(), gives: givesText(), code: lenient(joinSkippingNulls),
		},
		{
			Name: "charLength", DSL: "s.charLength()", SQL: "CHAR_LENGTH(s) | CHARACTER_LENGTH(s)",
			Example: `lit("größe").charLength()`,
			takes:   takes(text), gives: givesInt(), code: strict(charLength),
		},
		recase("upper", "upperCase", upperCase, "upperCase"),
		recase("lower", "lowerCase", lowerCase, "lowerCase"),
		recase("initCap", "initCap", initialCapitals),
		substring("substring", "SUBSTRING(s FROM from [FOR length])", release.Always),
		substring("substr", "SUBSTR(s, from[, length])", since),
		side("left", leftOf),
		side("right", rightOf),
		{
			Name: "trim", DSL: "s.trim([characters]) | s.trimLeading([characters]) | s.trimTrailing([characters])",
			SQL: "TRIM([BOTH|LEADING|TRAILING] [characters FROM] s)", Example: `lit("--a--").trim("-")`,
			takes: takes(boolean, boolean, text, text), gives: varyingLike(3), code: compileTrim,
		},
		trimmer("ltrim", true),
		trimmer("rtrim", false),
		{
			Name: "BTRIM", DSL: "s.btrim([characters])", SQL: "BTRIM(s[, characters])", InAPI: release.Since2_2, shared: true,
			Example: `lit("xyaxy").btrim("xy")`, takes: takes(text).optionally(text), gives: givesText(),
			code: strict(trimEnds(true, true)),
		},
		pad("lpad", true),
		pad("rpad", false),
		{
			Name: "replace", DSL: "s.replace(old, new)", SQL: "REPLACE(s, old, new)", Example: `lit("banana").replace("an", "_")`,
			takes: takes(text, text, text), gives: givesText(), code: strict(replaceText),
		},
		{
			Name: "TRANSLATE3", DSL: "s.translate(from, to)", SQL: "TRANSLATE(s, from, to) | TRANSLATE3(s, from, to)",
			InAPI:  release.Since2_2,
			shared: true, Example: `lit("banana").translate("an", "o")`, takes: takes(text, text, text),
			gives: nullIfFirst(maybeText()), code: lenient(translate),
		},
		{
			Name: "overlay", DSL: "s.overlay(new, from[, length])", SQL: "OVERLAY(s PLACING new FROM from [FOR length])",
			Example: `lit("abcdef").overlay("XY", 2, 3)`, takes: takes(text, text, integer).optionally(integer),
			gives: nullIfAny(concatenatedType), sqlGives: overlaidType, code: strict(overlay),
		},
		{
			Name: "repeat", DSL: "s.repeat(n)", SQL: "REPEAT(s, n)", Example: `lit("ab").repeat(3)`,
			takes: takes(text, integer), gives: givesText(), code: ofInts(repeatText),
		},
		{
			Name: "reverse", DSL: "s.reverse()", SQL: "REVERSE(s)", InAPI: since, Example: `lit("flink").reverse()`,
			takes: takes(text), gives: givesText(), sqlGives: maybeText(), code: ofText(reverseText),
		},
		{
			Name: "position", DSL: "part.position(s)", SQL: "POSITION(part IN s [FROM from])",
			Example: `lit("an").position("banana")`,
			takes:   takes(text, text), sqlTakes: takes(text, text).optionally(integer), gives: givesInt(), code: ofInts(locate),
		},
		{
			Name: "locate", DSL: "part.locate(s[, from])", SQL: "LOCATE(part, s[, from])", InAPI: since,
			Example: `lit("an").locate("banana", 3)`,
			takes:   takes(text, text).optionally(whole), gives: givesInt(), code: ofInts(locate),
		},
		{
			Name: "instr", DSL: "s.instr(part)", SQL: "INSTR(s, part[, from[, nth]])", InAPI: since,
			Example: `lit("banana").instr("an")`,
			takes:   takes(text, text), sqlTakes: takes(text, text).optionally(integer, integer), gives: givesInt(),
			code: ofInts(instr),
		},
		affix("STARTSWITH", "startsWith", strings.HasPrefix),
		affix("ENDSWITH", "endsWith", strings.HasSuffix),
		{
			Name: "ascii", DSL: "s.ascii()", SQL: "ASCII(s)", InAPI: since, Example: `lit("A").ascii().cast(DataTypes.INT())`,
			takes: takes(text), gives: fixed(types.Of(types.TinyInt)), sqlGives: givesInt(), code: strict(firstByte),
		},
		{
			Name: "chr", DSL: "n.chr()", SQL: "CHR(n)", InAPI: since, Example: `lit(65).chr().cast(DataTypes.STRING())`,
			takes: takes(whole), gives: fixed(types.Sized(types.Char, 1)), sqlGives: maybeText(), code: strict(character),
		},
		{
			Name: "splitIndex", DSL: "s.splitIndex(separator, index)", SQL: "SPLIT_INDEX(s, separator, index)", InAPI: since,
			Example: `lit("a,b,c").splitIndex(",", 1)`, takes: takes(text, text, integer),
			sqlTakes: takes(text, integer, integer).or(text, text, integer), gives: givesText(), sqlGives: maybeText(),
			code: ofInts(splitIndex),
		},
		{
			Name: "SPLIT", DSL: "s.split(separator)", SQL: "SPLIT(s, separator)", InAPI: since, shared: true,
			Example: `lit("a,b,c").split(",")`,
			takes:   takes(text, text), gives: fixed(types.ArrayOf(types.String())), code: strict(split),
		},
		{
			Name: "ELT", DSL: "n.elt(s, ...)", SQL: "ELT(n, s, ...)", InAPI: release.Since2_2, shared: true,
			Example: `lit(2).elt("a", "b")`,
			takes:   takes(whole, text).andMore().or(whole, binary).andMore().where(checkElt),
			gives:   nullable(func(c *call) *types.Type { return types.Common(c.types()[1:]...) }), code: lenient(pickArgument),
		},
		{
			Name: "PRINTF", DSL: "format.printf(x, ...)", SQL: "PRINTF(format, x, ...)", InAPI: release.Since2_2, shared: true,
			Example: `lit("%.2f of %d").printf(2.345, 10)`, takes: takes(text).or(text, anything).andMore(), gives: maybeText(),
			code: lenient(printf),
		},
		classifier("IS_ALPHA", "abc", isAlpha),
		classifier("IS_DIGIT", "123", isDigits),
		classifier("IS_DECIMAL", "1.5", isDecimal),
	}
}

// concatenatedType goes by the first two arguments alone.
func concatenatedType(c *call) *types.Type {
	t := joinedLength(c)
	if t.Precision == 0 {
		return nil
	}
	if t.Precision != c.typeOf(0).Precision || t.Precision != c.typeOf(1).Precision {
		return types.Common(c.typeOf(0), c.typeOf(1), t)
	}
	return t
}

func overlaidType(c *call) *types.Type {
	return fixed(types.Sized(types.Varchar, joinedLength(c).Precision))(c)
}

func checkElt(c *call, _ []*types.Type) string {
	if index, literal := c.constant(0); literal && index < 0 {
		return invalidInput
	}
	return ""
}

func ofText(f func(string) string) code {
	return strict(func(_ *site, args []value.Value) value.Value { return value.String(f(args[0].Str())) })
}

// ofInts is strict code that calls a Java method with int parameters, and so does not compile for a BIGINT.
func ofInts(f body) code {
	return func(s *site) Eval {
		for i := range s.Args {
			if s.typeOf(i).Root == types.BigInt {
				return s.brokenCode()
			}
		}
		return s.apply(f, true)
	}
}
