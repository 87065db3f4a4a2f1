package diag

import (
	"strconv"
	"strings"
)

// Nearest returns the candidate that name is most likely a misspelling of, or "" if none is close.
func Nearest(name string, candidates []string) string {
	target := fold(name)
	best, bestDistance := "", (len(target)+1)/3+1
	for _, candidate := range candidates {
		other := fold(candidate)
		if candidate == name || max(len(other)-len(target), len(target)-len(other)) >= bestDistance {
			continue
		}
		if d := distance(target, other); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Mistyped is [Nearest] for names that differ little and mean different things: it allows one slip, or two in a long name.
func Mistyped(name string, candidates []string) string {
	const lettersPerSlip = 10
	nearest := Nearest(name, candidates)
	if target := fold(name); distance(target, fold(nearest)) > 1+len(target)/lettersPerSlip {
		return ""
	}
	return nearest
}

// fold drops what people get wrong most: letter case and underscores.
func fold(name string) []rune {
	const longest = 200
	folded := []rune(strings.ReplaceAll(strings.ToLower(name), "_", ""))
	return folded[:min(len(folded), longest)]
}

// Distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
// Distance returns the number of edits between two names, whatever their letter case.
func Distance(a, b string) int { return distance(fold(a), fold(b)) }

func distance(a, b []rune) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			change := previous[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			current[j] = min(change, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}

// FreeName returns the name, or the name with the lowest number that is not taken.
func FreeName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + strconv.Itoa(n)
	}
	return free
}
