package conformance_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"tableplay/conformance"
	"tableplay/core"
)

// The recorded programs reach every part of the engine. With one piece swapped, they bring it values that it does not expect.
var mutations = []struct {
	piece *regexp.Regexp
	odd   []string
}{
	{regexp.MustCompile(`"[^"\n]*"`), []string{`""`, `" "`, `"*"`, `"a.b"`, `"é😀İ"`, `"%"`, `"\\"`, "null"}},
	{regexp.MustCompile(`'[^'\n]*'`), []string{`''`, `'$'`, `'%'`, "NULL"}},
	{regexp.MustCompile(`\([^()]*\)`), []string{"()", "(null)", "(null, null)", "(*)", "(NULL)", `($("*"))`, "(new int[0])", "(row(1))"}},
	{regexp.MustCompile(`\b\d+(\.\d+)?L?\b`), []string{"0", "-1", "39", "2147483647", "-2147483648", "9223372036854775807L", "1e308", "Double.NaN"}},
	{regexp.MustCompile(`\.\w+\((?:[^()]|\([^()]*\))*\)`), []string{""}},
	{regexp.MustCompile(`\b[A-Za-z_]\w*`), []string{"", "null"}},
}

// mutate replaces a piece of a program by an odd one, or by a like piece of another program.
func mutate(random *rand.Rand, program, donor string) string {
	// What is special about a program comes near its end.
	late := func(count int) int { return count - 1 - random.IntN(1+random.IntN(count)) }
	mutation := mutations[random.IntN(len(mutations))]
	places := mutation.piece.FindAllStringIndex(program, -1)
	if places == nil {
		return program
	}
	with := mutation.odd[random.IntN(len(mutation.odd))]
	if pieces := mutation.piece.FindAllString(donor, -1); pieces != nil && random.IntN(2) == 0 {
		with = pieces[late(len(pieces))]
	}
	at := places[late(len(places))]
	return program[:at[0]] + with + program[at[1]:]
}

func checkMutant(t *testing.T, cases []conformance.Case, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	request := cases[random.IntN(len(cases))].Request
	for range 1 + random.IntN(2) {
		request.Program = mutate(random, request.Program, cases[random.IntN(len(cases))].Request.Program)
	}
	request.Detail, request.Trace, request.MaxRows, request.Work = true, true, 100, 200_000
	for _, d := range core.Run(request).Diagnostics {
		if d.Code == "engine-fault" {
			t.Errorf("%s\non %s:\n%s", d.Message, request.Release, strings.TrimSpace(request.Program))
		}
	}
}

func FuzzMutatedCase(f *testing.F) {
	cases, err := conformance.LoadAll("cases")
	if err != nil {
		f.Fatal(err)
	}
	for seed := range uint64(10) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		for i := range uint64(100) {
			checkMutant(t, cases, seed*100+i)
		}
	})
}
