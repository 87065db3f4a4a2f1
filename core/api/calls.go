package api

import "tableplay/grammar/source"

// Refusal answers a call that cannot be served.
type Refusal struct {
	Refusal string `json:"refusal"`
	// Fault says that the engine itself failed.
	Fault bool `json:"fault,omitempty"`
}

// Comparison is one program on each release.
type Comparison struct {
	Answers []*Answer `json:"answers"`
	// Same says that every release has Flink's verdict, and that the verdicts, the counts and the listed rows agree.
	Same bool `json:"same"`
}

// ConvertRequest asks for a program in another syntax.
type ConvertRequest struct {
	Request Request `json:"request"`
	// Syntax is "string", "java" or "scala".
	Syntax string `json:"syntax"`
}

// Conversion is a program in another syntax.
type Conversion struct {
	Program  string   `json:"program"`
	Language Language `json:"language"`
	// Release is set if the converted program needs another.
	Release string `json:"release,omitempty"`
	// Remarks name what could not be converted, or changed its meaning.
	Remarks []Remark `json:"remarks,omitempty"`
}

// Remark is a sentence about a place in the original program.
type Remark struct {
	Range   source.Range `json:"range"`
	Line    int          `json:"line"`
	Message string       `json:"message"`
}

// Project is a Maven project. Its files are named by their paths.
type Project struct {
	Files []File `json:"files"`
}

// DownloadRequest asks for a result as a file.
type DownloadRequest struct {
	Request Request `json:"request"`
	// Format is "csv" or "jsonl".
	Format string `json:"format"`
	// Final asks for the table that the changelog leaves, not the changelog.
	Final bool `json:"final,omitempty"`
}

// Download is a result as a file.
type Download struct {
	Text string `json:"text"`
}

// LookupRequest asks for the catalogue's entries that match a stack trace, or have a code. With neither, it asks for all.
type LookupRequest struct {
	Trace  string `json:"trace,omitempty"`
	Code   string `json:"code,omitempty"`
	Locale string `json:"locale,omitempty"`
}

// Lookup is entries of the catalogue, the best match first.
type Lookup struct {
	Entries []CatalogEntry `json:"entries"`
}

// CatalogEntry explains one code in general.
type CatalogEntry struct {
	Code string `json:"code"`
	// Severity is "error", "warning", "note", "unsupported" or "limit".
	Severity string   `json:"severity"`
	Title    string   `json:"title"`
	About    string   `json:"about"`
	Release  string   `json:"release"`
	Language Language `json:"language"`
	Failing  string   `json:"failing,omitempty"`
	Mended   string   `json:"mended,omitempty"`
}

// Link is the part of a share link after the "#".
type Link struct {
	Fragment string `json:"fragment"`
	// Locale is the language in which a damaged link is explained.
	Locale string `json:"locale,omitempty"`
}
