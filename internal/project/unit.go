package project

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tableplay/core/api"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// unit is what a Java or Scala file declares and names. It is read off the tokens, so a syntax error hides nothing.
type unit struct {
	// key is the absolute path.
	path, key string
	language  api.Language
	pkg       string
	classes   []string
	hasMain   bool
	// buildsTables says that the file calls a table environment, and reachesTables that it or a class that it needs does.
	buildsTables, reachesTables bool

	// imports holds dotted names without a final * or _, and names every other name, dotted or not.
	imports, names []string
	// texts holds the strings that may be the name of a file.
	texts []string

	uses      []*unit
	resources []string
}

// tableCalls are the names that only code with a table environment has.
var tableCalls = []string{
	"TableEnvironment", "StreamTableEnvironment", "BatchTableEnvironment", "executeSql", "sqlQuery", "sqlUpdate", "fromDataStream",
	"fromChangelogStream", "createTemporaryView", "fromValues", "toTable", "tEnv", "tableEnv",
}

var (
	functionClass = regexp.MustCompile(`'((?:[A-Za-z_]\w*\.)*[A-Z][\w$]*)'`)
	fileName      = regexp.MustCompile(`^[\pL\pN_./:\\-]+$`)
)

// The length is no part of the pattern, since a counted class of all letters takes milliseconds to compile at every start.
func isFileName(text string) bool {
	return utf8.RuneCountInString(text) <= 200 && fileName.MatchString(text)
}

func readUnit(path, text string) *unit {
	u := &unit{path: path, key: absolute(path), language: LanguageOf(path)}
	language := jvm.Java
	if u.language == api.Scala {
		language = jvm.Scala
	}
	var tokens []string
	for at := range jvm.Tokens(text, language) {
		tokens = append(tokens, at.In(text))
	}
	depth, before := 0, ""
	for len(tokens) > 0 {
		name, count := dotted(tokens)
		tokens = tokens[count:]
		switch {
		case name == "{":
			depth++
		case name == "}":
			depth--
		case strings.HasSuffix(name, `"`):
			u.readString(name)
		case !source.IsWordByte(name[0]):
		case before == "import" && name == "static":
			continue
		case before == "import":
			u.imports = append(u.imports, strings.Clone(strings.TrimSuffix(name, "._")))
		case before == "package" && name != "object":
			u.pkg = strings.Clone(qualify(u.pkg, name))
		case depth == 0 && slices.Contains([]string{"class", "interface", "enum", "record", "object", "trait"}, before):
			u.classes = append(u.classes, strings.Clone(name))
		case name == "main" && (before == "void" || before == "def"), name == "App" && language == jvm.Scala && (before == "extends" || before == "with"):
			u.hasMain = true
		default:
			u.names = append(u.names, name)
		}
		before = name
	}
	u.names, u.texts = distinct(u.names), distinct(u.texts)
	u.buildsTables = slices.ContainsFunc(u.names, func(name string) bool {
		return slices.ContainsFunc(strings.Split(name, "."), func(word string) bool { return slices.Contains(tableCalls, word) })
	})
	return u
}

// dotted returns the first token, joined with the words that follow it after dots, and the number of tokens that this takes.
func dotted(tokens []string) (string, int) {
	isWord := func(token string) bool { return source.IsWordByte(token[0]) && !strings.HasSuffix(token, `"`) }
	count := 1
	for isWord(tokens[0]) && count+1 < len(tokens) && tokens[count] == "." && isWord(tokens[count+1]) {
		count += 2
	}
	return strings.Join(tokens[:count], ""), count
}

func (u *unit) readString(literal string) {
	prefix, text, _ := strings.Cut(literal, `"`)
	text = strings.Trim(text, `"`)
	if isFileName(text) {
		u.texts = append(u.texts, text)
	}
	u.names = append(u.names, classesInSQL(text)...)
	if prefix != "" { // Scala's s"${Names.Topic}"
		for _, code := range strings.Split(text, "${")[1:] {
			code, _, _ = strings.Cut(code, "}")
			code, _, _ = strings.Cut(code, "(")
			u.names = append(u.names, code)
		}
	}
}

// classesInSQL returns the quoted names that may be the class of a CREATE FUNCTION.
func classesInSQL(text string) (names []string) {
	if !strings.Contains(text, "'") {
		return nil
	}
	for _, match := range functionClass.FindAllStringSubmatch(text, -1) {
		name, _, _ := strings.Cut(match[1], "$")
		names = append(names, name)
	}
	return names
}

// distinct returns each text once, as a copy that does not keep the whole file in memory.
func distinct(texts []string) []string {
	slices.Sort(texts)
	var kept []string
	for _, text := range slices.Compact(texts) {
		kept = append(kept, strings.Clone(text))
	}
	return kept
}

func qualify(pkg, name string) string { return strings.TrimPrefix(pkg+"."+name, ".") }
