package api

import (
	"strings"

	"tableplay/grammar/source"
)

// IsResource reports whether the file's name shows that it is no Java or Scala code.
func (f File) IsResource() bool {
	name := strings.ToLower(f.Name)
	return strings.HasSuffix(name, ".sql") || strings.HasSuffix(name, ".properties")
}

// SourceFiles returns the program and the added files as the one text that an answer's ranges refer to.
func (r *Request) SourceFiles() *source.Files {
	names, texts := []string{""}, []string{r.Program}
	for _, file := range r.Files {
		names, texts = append(names, file.Name), append(texts, file.Text)
	}
	return source.NewFiles(names, texts)
}
