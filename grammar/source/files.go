package source

import (
	"sort"
	"strings"
)

// Files is a program and its added files as one text, so that one offset can point into any of them.
type Files struct {
	// Text is each file in turn, with a newline between them. Every range refers to it.
	Text string
	// List holds the program, which has no name, and then the added files.
	List []File
	// lineStarts holds the offset of each line of Text, once one has been asked for.
	lineStarts []int
}

// File is one file's place in the text of all.
type File struct {
	Name  string
	Range Range
}

// NewFiles returns the files with the given names and texts.
func NewFiles(names, texts []string) *Files {
	files, start := &Files{Text: strings.Join(texts, "\n")}, 0
	for i, text := range texts {
		files.List = append(files.List, File{names[i], Range{Start: start, End: start + len(text)}})
		start += len(text) + len("\n")
	}
	return files
}

// Code returns the text in a range.
func (f *Files) Code(r Range) string { return r.In(f.Text) }

// Position returns the file, line and column of an offset.
func (f *Files) Position(offset int) (file string, line, column int) {
	within := f.At(offset)
	line, column = Position(within.Range.In(f.Text), min(offset, within.Range.End)-within.Range.Start)
	return within.Name, line, column
}

// Line is the line of [Files.Position], for a caller that asks for many.
func (f *Files) Line(offset int) int {
	if f.lineStarts == nil {
		f.lineStarts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	}
	return sort.SearchInts(f.lineStarts, offset+1) - sort.SearchInts(f.lineStarts, f.At(offset).Range.Start)
}

// At returns the file that holds an offset.
func (f *Files) At(offset int) File {
	within := f.List[0]
	for _, file := range f.List {
		if offset >= file.Range.Start {
			within = file
		}
	}
	return within
}
