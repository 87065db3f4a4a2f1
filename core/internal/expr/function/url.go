package function

import (
	"encoding/hex"
	"fmt"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javanum"
)

// EncodeURL is URLEncoder.encode, whose safe characters are not those of net/url.
func EncodeURL(s string) (string, bool) {
	var encoded []byte
	for _, c := range []byte(s) {
		switch {
		case c == ' ':
			encoded = append(encoded, '+')
		case c|0x20 >= 'a' && c|0x20 <= 'z', strings.IndexByte("0123456789.-*_", c) >= 0:
			encoded = append(encoded, c)
		default:
			encoded = fmt.Appendf(encoded, "%%%02X", c)
		}
	}
	return string(encoded), true
}

// DecodeURL is URLDecoder.decode. It fails on a malformed escape.
func DecodeURL(s string) (string, bool) {
	parts := strings.Split(strings.ReplaceAll(s, "+", " "), "%")
	for i, part := range parts[1:] {
		decoded, err := hex.DecodeString((part + "??")[:2])
		if err != nil {
			return "", false
		}
		parts[i+1] = string(decoded) + part[2:]
	}
	return value.DecodeUTF8(strings.Join(parts, "")), true
}

// splitURL gives the parts that java.net.URL finds, or nil for a URL that it refuses. It decodes nothing.
func splitURL(url string) map[string]string {
	protocol, rest, _ := strings.Cut(javanum.Trim(url), ":")
	parts := map[string]string{"PROTOCOL": strings.ToLower(protocol), "HOST": ""}
	if !isOneOf(parts["PROTOCOL"], "http https ftp file mailto") || !strings.Contains(url, ":") {
		return nil
	}
	rest, fragment, found := strings.Cut(rest, "#")
	if found {
		parts["REF"] = fragment
	}
	if after, found := strings.CutPrefix(rest, "//"); found {
		end := strings.IndexAny(after+"/", "/?")
		parts["AUTHORITY"], rest = after[:end], after[end:]
		host := after[:end]
		if user, server, found := strings.Cut(host, "@"); found {
			parts["USERINFO"], host = user, server
		}
		if colon := strings.LastIndexByte(host, ':'); colon > strings.IndexByte(host, ']') {
			if strings.Trim(host[colon+1:], "0123456789") != "" {
				return nil
			}
			host = host[:colon]
		}
		parts["HOST"] = host
	}
	path, query, found := strings.Cut(rest, "?")
	if found {
		parts["QUERY"] = query
	}
	parts["FILE"], parts["PATH"] = rest, path
	return parts
}

func parseURL(_ *site, args []value.Value) value.Value {
	part, found := splitURL(args[0].Str())[args[1].Str()]
	if len(args) == 3 {
		_, part, found = strings.Cut("&"+part, "&"+args[2].Str()+"=")
		part, _, _ = strings.Cut(part, "&")
		found = found && args[1].Str() == "QUERY"
	}
	return textIf(part, found)
}
