// Command build compiles a package for GOOS=js as small and as fast as we know how to.
//
//	go run ./wasm/build [-names] [-release] [-tags LIST] -o FILE PACKAGE
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"tableplay/wasm/shrink"
)

// Inlining adds a fifth to the download, so it is off in these packages,
var notInlined = []string{"tableplay/...", "github.com/...", "encoding/json", "regexp/...", "compress/...", "crypto/..."}

// but not in these, which every record passes through.
var inlined = []string{
	"tableplay/core", "tableplay/core/internal/expr/aggregate", "tableplay/core/internal/runtime/exec", "tableplay/core/internal/expr/function", "tableplay/core/internal/diag/limit",
	"tableplay/core/internal/data/wordscan", "tableplay/core/internal/data/ordered", "tableplay/core/internal/sample", "tableplay/core/internal/data/value",
}

// WebAssembly has one thread, so nothing is gained by collecting garbage beside the program. While the collector stops
// the world, only the runtime's own goroutines and finalizers run, and only their code needs write barriers.
const stopTheWorld = "-X runtime.godebugDefault=gcstoptheworld=1"

var withBarriers = []string{"runtime/...", "internal/...", "sync/...", "syscall/..."}

func main() {
	output := flag.String("o", "", "the file to write")
	tags := flag.String("tags", "", "build tags, as for go build")
	names := flag.Bool("names", false, "name the functions, for a profiler")
	release := flag.Bool("release", false, "fail if this Go's output cannot be shrunk")
	flag.Parse()
	if flag.NArg() != 1 || *output == "" {
		flag.Usage()
		os.Exit(2)
	}
	shrinks, err := canShrink(runtime.Version(), *release)
	if err == nil {
		err = build(flag.Arg(0), *tags, *output, shrinks, *names)
	}
	if err != nil {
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

func build(pkg, tags, output string, shrinks, names bool) error {
	if !shrinks {
		fmt.Fprintf(os.Stderr, "build: only %s's output can be shrunk, so %s will be twice as large and slower\n", shrink.GoRelease, output)
		return compile(pkg, tags, output, "-ldflags=-s -w")
	}
	if err := compile(pkg, tags, output, tunedFlags()...); err != nil {
		return err
	}
	module, err := os.ReadFile(output)
	if err != nil {
		return err
	}
	if module, err = shrink.Rewrite(module, names); err != nil {
		return err
	}
	return os.WriteFile(output, module, 0o644)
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
