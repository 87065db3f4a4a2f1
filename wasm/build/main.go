// Command build compiles a package for GOOS=js as small and as fast as we know how to.
//
//	go run ./wasm/build [-names] [-release] [-packs] [-tags LIST] -o FILE PACKAGE
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"tableplay/wasm/shrink"
)

// Inlining adds a fifth to the download, so it is off in these packages,
var notInlined = []string{
	"tableplay/...", "github.com/...", "encoding/json", "regexp/...", "compress/...", "crypto/...",
	"fmt", "reflect", "math/big", "os", "syscall", "internal/poll", "io/...", "text/...", "net/...", "unique", "embed", "context", "golang.org/...",
	"time", "sort", "slices", "maps", "unicode", "encoding/...", "container/...", "path", "errors",
}

// but not in these, which every record passes through.
var inlined = []string{
	"tableplay/core/internal/expr/aggregate", "tableplay/core/internal/runtime/exec", "tableplay/core/internal/diag/limit",
	"tableplay/core/internal/data/wordscan", "tableplay/core/internal/data/ordered", "tableplay/core/internal/sample", "tableplay/core/internal/data/value",
}

// WebAssembly has one thread, so nothing is gained by collecting garbage beside the program. While the collector stops
// the world, only the runtime's own goroutines and finalizers run, and only their code needs write barriers.
const stopTheWorld = "-X runtime.godebugDefault=gcstoptheworld=1"

var withBarriers = []string{"runtime/...", "internal/...", "sync/...", "syscall/..."}

// options are the command's flags.
type options struct {
	output, tags          string
	names, release, packs bool
}

func main() {
	var o options
	flag.StringVar(&o.output, "o", "", "the file to write")
	flag.StringVar(&o.tags, "tags", "", "build tags, as for go build")
	flag.BoolVar(&o.names, "names", false, "name the functions, for a profiler")
	flag.BoolVar(&o.release, "release", false, "fail if this Go's output cannot be shrunk")
	flag.BoolVar(&o.packs, "packs", false, "leave out the data that can be loaded on demand, and write it beside the file")
	flag.Parse()
	if flag.NArg() != 1 || o.output == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := build(flag.Arg(0), o); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

// canShrink reports whether the output of a version of Go can be shrunk. For a release it is an error if not.
func canShrink(goVersion string, release bool) (bool, error) {
	shrinks := strings.HasPrefix(goVersion+".", shrink.GoRelease+".")
	if !shrinks && release {
		return false, fmt.Errorf("a release needs %s, and this is %s: set GOTOOLCHAIN to the toolchain that go.mod names", shrink.GoRelease, goVersion)
	}
	return shrinks, nil
}

func build(pkg string, o options) error {
	shrinks, err := canShrink(runtime.Version(), o.release)
	if err != nil {
		return err
	}
	flags := tunedFlags()
	if !shrinks {
		fmt.Fprintf(os.Stderr, "build: only %s's output can be shrunk, so %s will be twice as large and slower\n", shrink.GoRelease, o.output)
		flags = []string{"-ldflags=-s -w"}
	}
	if o.packs {
		scratch, err := os.MkdirTemp("", "packs")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		overlay, err := writePacks(filepath.Dir(o.output), scratch)
		if err != nil {
			return err
		}
		flags, o.tags = append(flags, "-overlay="+overlay), o.tags+",packs"
	}
	if err := compile(pkg, o.tags, o.output, flags...); err != nil || !shrinks {
		return err
	}
	module, err := os.ReadFile(o.output)
	if err != nil {
		return err
	}
	if module, err = shrink.Rewrite(module, o.names); err != nil {
		return err
	}
	return os.WriteFile(o.output, module, 0o644)
}

func tunedFlags() []string {
	flags := []string{"-ldflags=-s -w " + stopTheWorld}
	// The last pattern that matches a package decides.
	add := func(compilerFlags string, patterns ...string) {
		for _, pattern := range patterns {
			flags = append(flags, "-gcflags="+pattern+"="+compilerFlags)
		}
	}
	add("-wb=false", "all")
	add("-wb=false -l", notInlined...)
	add("-wb=false", inlined...)
	add("", withBarriers...)
	return flags
}

func compile(pkg, tags, output string, flags ...string) error {
	arguments := append([]string{"build", "-trimpath", "-tags", tags, "-o", output}, flags...)
	command := exec.CommandContext(context.Background(), "go", append(arguments, pkg)...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	return command.Run()
}
