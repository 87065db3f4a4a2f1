package function

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
)

func encodings() []Function {
	digest := func(name string, algorithm func() hash.Hash, bits int) Function {
		return Function{
			Name: name, DSL: "s." + name + "()", SQL: strings.ToUpper(name) + "(s)",
			Example: `lit("abc").` + name + "().substring(1, 8)",
			takes:   takes(text), sqlTakes: takes(anyString), gives: fixed(types.Sized(types.Char, bits/4)),
			code: ofText(func(s string) string { return hexDigest(algorithm, s) }),
		}
	}
	recent := func(name, method, operand string, gives *types.Type, f func(string) (string, bool)) Function {
		return Function{
			Name: name, DSL: "s." + method + "()", SQL: name + "(s)", InAPI: release.Since2_2, shared: true,
			Example: `lit("` + operand + `").` + method + "()", takes: takes(text), gives: exactly(gives),
			code: strict(func(_ *site, args []value.Value) value.Value { return textIf(f(args[0].Str())) }),
		}
	}
	return []Function{
		digest("md5", md5.New, 128),
		digest("sha1", sha1.New, 160),
		digest("sha224", sha256.New224, 224),
		digest("sha256", sha256.New, 256),
		digest("sha384", sha512.New384, 384),
		digest("sha512", sha512.New, 512),
		{
			Name: "sha2", DSL: "s.sha2(bits)", SQL: "SHA2(s, bits)", Example: `lit("abc").sha2(256).substring(1, 8)`,
			takes: takes(text, integer), sqlTakes: takes(anyString, integer), gives: fixed(types.Sized(types.Varchar, 128)),
			code: strict(sha2),
		},
		{
			Name: "HASH_CODE", SQL: "HASH_CODE(x)", Example: `callSql("HASH_CODE('a')")`,
			takes: takes(boolean).or(number).or(text).or(timestamp).or(timeOfDay).or(date), gives: givesInt(),
			code: strict(hashCode),
		},
		{
			Name: "toBase64", DSL: "s.toBase64()", SQL: "TO_BASE64(s)", Example: `lit("hi").toBase64()`,
			takes: takes(text), sqlTakes: takes(anyString), gives: givesText(),
			code: ofText(func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }),
		},
		{
			Name: "fromBase64", DSL: "s.fromBase64()", SQL: "FROM_BASE64(s)", Example: `lit("aGk=").fromBase64()`,
			takes: takes(text), sqlTakes: takes(anyString), gives: givesText(), code: strict(fromBase64),
		},
		recent("UNHEX", "unhex", "4a6b", types.Bytes(), unhex),
		{
			Name: "encode", DSL: "s.encode(charset)", SQL: "ENCODE(s, charset)", InAPI: release.Since1_20,
			Example: `lit("é").encode("UTF-8")`,
			takes:   takes(text, text), gives: fixed(types.Bytes()), code: strict(recode(encodeText)),
		},
		{
			Name: "decode", DSL: "bytes.decode(charset)", SQL: "DECODE(bytes, charset)", InAPI: release.Since1_20,
			Example: `lit(new byte[] {104, 105}).decode("UTF-8")`, takes: takes(binary, text), gives: givesText(),
			code: strict(recode(decodeText)),
		},
		recent("URL_ENCODE", "urlEncode", "a b&c", types.String(), EncodeURL),
		recent("URL_DECODE", "urlDecode", "a+b%26c", types.String(), DecodeURL),
		{
			Name: "parseUrl", DSL: "url.parseUrl(part[, key])", SQL: "PARSE_URL(url, part[, key])", InAPI: release.Since1_20,
			Example: `lit("https://example.com/a?x=1").parseUrl("QUERY", "x")`, takes: takes(text, text).optionally(text),
			gives: givesText(), sqlGives: maybeText(), code: strict(parseURL),
		},
		{
			Name: "uuid", DSL: "uuid()", SQL: "UUID()", Example: `uuid().charLength()`, volatile: true, takes: takes(),
			gives: notNull(types.Sized(types.Char, 36)), code: strict(randomUUID),
		},
		{
			Name: "currentDatabase", DSL: "currentDatabase()", SQL: "CURRENT_DATABASE()", InAPI: release.Since1_20,
			InSQL:   release.Since1_20,
			Example: `currentDatabase()`, takes: takes(), gives: notNull(types.String()),
			code: func(*site) Eval { return constant(value.String("default_database")) },
		},
	}
}

func textIf(text string, ok bool) value.Value {
	if ok {
		return value.String(text)
	}
	return value.Null
}

func hexDigest(algorithm func() hash.Hash, s string) string {
	h := algorithm()
	h.Write([]byte(s))
	return hex.EncodeToString(h.Sum(nil))
}

func sha2(s *site, args []value.Value) value.Value {
	algorithm := map[int64]func() hash.Hash{224: sha256.New224, 256: sha256.New, 384: sha512.New384, 512: sha512.New}[args[1].Int()]
	if algorithm == nil && s.isLiteral(1) {
		return s.throw(runtimeException, "Unsupported algorithm.")
	} else if algorithm == nil {
		return s.throw("java.security.NoSuchAlgorithmException", "SHA-%d MessageDigest not available", args[1].Int())
	}
	return value.String(hexDigest(algorithm, args[0].Str()))
}

func hashCode(s *site, args []value.Value) value.Value {
	if s.typeOf(0).Is(types.CharacterStrings) {
		code := value.StringHash(args[0].Str())
		return value.Int(int64(max(code, -code)))
	}
	return value.Int(int64(value.Hash(args[0], s.typeOf(0))))
}

func fromBase64(s *site, args []value.Value) value.Value {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	encoded := args[0].Str()
	rest := strings.TrimLeft(encoded, alphabet)
	digits := encoded[:len(encoded)-len(rest)]
	padding := "==="[:-len(digits)&3]
	switch {
	case len(encoded) == 1:
		return s.throw(illegalArgument, "Input byte[] should at least have 2 bytes for base64 bytes")
	case rest != "" && rest[0] != '=':
		return s.throw(illegalArgument, "Illegal base64 character %x", int8(rest[0]))
	case len(padding) == 3:
		return s.throw(illegalArgument, "Last unit does not have enough valid bits")
	case rest != "" && (padding == "" || !strings.HasPrefix(rest, padding)):
		return s.throw(illegalArgument, "Input byte array has wrong 4-byte ending unit")
	case len(rest) > len(padding):
		return s.throw(illegalArgument, "Input byte array has incorrect ending byte at %d", len(digits)+len(padding))
	}
	decoded, _ := base64.RawStdEncoding.DecodeString(digits)
	return value.String(value.DecodeUTF8(string(decoded)))
}

// unhex reads an odd digit at the front as a zero byte.
func unhex(s string) (string, bool) {
	if len(s)%2 == 1 { // an odd first digit is checked, and then taken for 0
		if _, err := hex.DecodeString("0" + s[:1]); err != nil {
			return "", false
		}
		s = "00" + s[1:]
	}
	decoded, err := hex.DecodeString(s)
	return string(decoded), err == nil
}

func recode(convert func(text, charset string) (string, bool)) body {
	return func(s *site, args []value.Value) value.Value {
		name := args[1].Str()
		charset := strings.NewReplacer("-", "", "_", "").Replace(strings.ToUpper(name))
		if converted, known := convert(args[0].Str(), charset); known {
			return value.String(converted)
		}
		for _, family := range strings.Fields(otherCharsets) {
			if strings.HasPrefix(charset, family) {
				return s.raise(diag.Unsupported("the character set %s", name))
			}
		}
		return s.throw("java.io.UnsupportedEncodingException", "%s", name)
	}
}

func randomUUID(s *site, _ []value.Value) value.Value {
	high, low := uint64(s.randomNumbers().Long()), uint64(s.randomNumbers().Long())
	return value.String(fmt.Sprintf("%08x-%04x-4%03x-%04x-%012x", high>>32, high>>16&0xFFFF, high&0xFFF, low>>48&0x3FFF|0x8000,
		low&(1<<48-1)))
}
