package api

import "tableplay/grammar/source"

// SourceFiles returns the program and the added files as the one text that an answer's ranges refer to.
func (r *Request) SourceFiles() *source.Files {
	names, texts := []string{""}, []string{r.Program}
	for _, file := range r.Files {
		names, texts = append(names, file.Name), append(texts, file.Text)
	}
	return source.NewFiles(names, texts)
}
