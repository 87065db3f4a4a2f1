package script

import (
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/java/javaprops"
	"tableplay/grammar/source"
)

// Deployed returns what a deployment hands to Flink: the added .sql files, which initialise the session, and then the
// script. In each, ${name} has the value that an added .properties file gives it.
func Deployed(files *source.Files) (scripts []source.Mapped) {
	values := map[string]string{}
	for _, file := range files.List[1:] {
		switch name := strings.ToLower(file.Name); {
		case strings.HasSuffix(name, ".sql"):
			scripts = append(scripts, source.Written(files.Code(file.Range), file.Range))
		case strings.HasSuffix(name, ".properties"):
			for _, entry := range javaprops.Parse(files.Code(file.Range)) {
				values["${"+entry[0]+"}"] = entry[1]
			}
		}
	}
	scripts = append(scripts, TypedIn(files.Code(files.List[0].Range)))
	for i := 0; i < len(scripts) && len(values) > 0; i++ {
		scripts[i] = withValues(scripts[i], values)
	}
	return scripts
}

// withValues fills placeholders in. One that would take the script past the limit on a program stays, and so gets no verdict.
func withValues(script source.Mapped, values map[string]string) source.Mapped {
	var parts []source.Mapped
	from, size := 0, len(script.Text)
	for _, match := range placeholderPattern().FindAllStringIndex(script.Text, -1) {
		placeholder := script.Slice(match[0], match[1])
		if value, given := values[placeholder.Text]; given && size+len(value) <= api.MaxProgramBytes {
			parts = append(parts, script.Slice(from, match[0]), source.Written(value, placeholder.Origin()))
			from, size = match[1], size+len(value)
		}
	}
	return source.Join(append(parts, script.Slice(from, len(script.Text)))...)
}

func deployedStatements(files *source.Files) (statements []Statement) {
	for _, script := range Deployed(files) {
		statements = append(statements, statementsOf(script)...)
	}
	return statements
}
