package export

import (
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/script"
	"tableplay/core/internal/session/option"
	"tableplay/grammar/source"
)

// addScript writes a script with stand-ins for its connectors, and the class that runs it.
func (p *project) addScript() error {
	edits, err := p.replaceWithStandIns(func(*catalog.Definition) bool { return true })
	if err != nil {
		return err
	}
	mode, hasQuit := "streaming", false
	quoted := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
	for _, statement := range script.Statements(p.Request.Program) {
		setting, isSetting := statement.Setting()
		code := p.Code(statement.Range)
		hasQuit = hasQuit || statement.Quits()
		bears := strings.HasPrefix(setting.Key, "table.") && setting.Key != "table.dml-sync" || setting.Resets && setting.Key == ""
		switch {
		case hasQuit, statement.IsForScreen(), isSetting && !bears:
			if setting.Key == option.RuntimeMode && !setting.Resets && !hasQuit {
				mode = safeName(setting.Value, "")
			}
			edits = append(edits, source.Replace(statement.Whole(), "/* "+strings.ReplaceAll(code, "*/", "* /")+"; */"))
		case isSetting && setting.Resets && setting.Key != "":
			edits = append(edits, source.Replace(statement.Range, "RESET "+quoted(setting.Key)))
		case isSetting && !setting.Resets:
			edits = append(edits, source.Replace(statement.Range, "SET "+quoted(setting.Key)+" = "+quoted(setting.Value)))
		}
	}
	text, _ := source.Apply(p.Request.Program, edits)
	p.add("src/main/resources/job.sql", text)
	p.add("src/main/java/sample/Script.java", template("Script.java", "@MODE@", mode))
	p.mainClass = "sample.Script"
	for _, file := range p.Request.Files {
		if strings.HasSuffix(file.Name, ".java") {
			p.addSource(file.Text, api.Java, "")
		}
	}
	for _, function := range p.Functions {
		if !p.holds(function.Class) {
			p.Notes = append(p.Notes, diag.Say("export.function", "name", function.Name, "class", function.Class).In("en"))
		}
	}
	return nil
}
