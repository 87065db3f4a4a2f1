package java_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tableplay/grammar/java"
)

// BenchmarkWholeJobs parses the recorded job files again and again, as an editor does.
func BenchmarkWholeJobs(b *testing.B) {
	paths, _ := filepath.Glob("../../conformance/cases/pastes/*/Job.java")
	var texts []string
	lines := 0
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		texts, lines = append(texts, string(data)), lines+strings.Count(string(data), "\n")
	}
	for b.Loop() {
		for _, text := range texts {
			java.Parse(text, 0)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*lines), "µs/line")
}
