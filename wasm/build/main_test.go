package main

import (
	"os"
	"regexp"
	"testing"

	"tableplay/wasm/shrink"
)

func TestAReleaseFailsUnderAnotherGo(t *testing.T) {
	if shrinks, err := canShrink("go1.2.3", false); shrinks || err != nil {
		t.Errorf("an everyday build under another Go: %v, %v; want the plain module", shrinks, err)
	}
	if _, err := canShrink("go1.2.3", true); err == nil {
		t.Error("a release under another Go falls back on the plain module")
	}
}

func TestThePinnedToolchainsCanBeShrunk(t *testing.T) {
	pinned := func(path, pattern string) string {
		text, err := os.ReadFile(path)
		found := regexp.MustCompile(pattern).FindSubmatch(text)
		if err != nil || found == nil {
			t.Fatalf("%s pins no version of Go: %v", path, err)
		}
		return "go" + string(found[1])
	}
	module, netlify := pinned("../../go.mod", `toolchain go(\S+)`), pinned("../../netlify.toml", `GO_VERSION = "(.+)"`)
	if shrinks, _ := canShrink(module, true); !shrinks || netlify != module {
		t.Errorf("go.mod pins %s and netlify.toml %s; wasm/shrink reads %s", module, netlify, shrink.GoRelease)
	}
}
