package core_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// layers lists the folders from the bottom up. A package may import only from its own layer and from those before it.
// A folder stands for all beneath it that has no line of its own. docs/architecture.md explains the order.
var layers = []string{
	"grammar",
	"core/api core/release core/types core/internal/data/lists",
	"internal/charset internal/link internal/pack internal/tableau",
	"core/internal/diag",
	"core/internal/java",
	"core/internal/data core/internal/flinkapi/surface",
	"core/internal/expr core/internal/diag/fix",
	"core/internal/plan/logical",
	"core/internal/session core/internal/connector",
	"core/internal/catalog",
	"core/internal/plan",
	"core/internal/runtime",
	"core/internal/bind",
	// Nothing before this line holds the program's text.
	"core/internal/job",
	"core/internal/sample",
	"core/internal/stored",
	"core/internal/lang/jvm/host",
	"core/internal/guess",
	"core/internal/flinkapi",
	"core/internal/lang",
	"core/internal/tool core/migrate",
	"core",
	"internal/server internal/project",
	"internal/check internal/testcase",
	"internal/lsp",
}

// layerOf returns the layer of the nearest listed folder above a package, or -1.
func layerOf(path string) int {
	layer, longest := -1, 0
	for i, folders := range layers {
		for folder := range strings.FieldsSeq(folders) {
			within := path == folder || strings.HasPrefix(path, folder+"/") && folder != "core"
			if within && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer
}

func TestImportsRunDownwards(t *testing.T) {
	checked := 0
	for _, root := range []string{"../core", "../grammar", "../internal"} {
		err := filepath.WalkDir(root, func(folder string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			if entry.Name() == "testdata" {
				return filepath.SkipDir
			}
			found, _ := build.ImportDir(folder, 0)
			path := strings.TrimPrefix(filepath.ToSlash(folder), "../")
			if len(found.GoFiles) > 0 && layerOf(path) < 0 {
				t.Errorf("%s is in no layer", path)
			}
			for _, imported := range found.Imports {
				if target, ours := strings.CutPrefix(imported, "tableplay/"); ours {
					checked++
					if layerOf(target) > layerOf(path) {
						t.Errorf("%s imports %s, which is above it", path, target)
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked == 0 {
		t.Error("no import was found")
	}
}
