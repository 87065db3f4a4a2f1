// Command trial leans on every part of Go's runtime that package shrink could break, and prints what came of it.
package main

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

func main() {
	for _, trial := range []func() any{deepStack, movingPointers, panics, defers, goroutines, iterators, reflection, jumps, arithmetic} {
		fmt.Println(trial())
	}
}

type tree struct {
	left, right *tree
	label       string
}

func (t *tree) digest() int {
	if t == nil {
		return 1
	}
	return (t.left.digest()*31 + t.right.digest()*17 + len(t.label) + int(t.label[0])) % 1_000_003
}

// descend keeps pointers into its own frame and to the heap while the stack grows, and shrinks, and is scanned.
func descend(depth int, above *tree) int {
	here := tree{left: above, right: &tree{label: strconv.Itoa(depth)}, label: strings.Repeat("x", depth%7+1)}
	var padding [40]int
	padding[depth%40] = depth
	if depth%500 == 0 {
		runtime.GC()
	}
	if depth == 0 {
		return here.digest()
	}
	return descend(depth-1, &here) + padding[depth%40] + here.right.digest()
}

func deepStack() any { return []int{descend(2000, nil), descend(3, nil), descend(1500, nil)} }

// movingPointers moves the only pointer to an object about, which a collector beside it could see only through barriers.
func movingPointers() any {
	random := rand.New(rand.NewPCG(1, 2))
	roots, byName := make([]*tree, 500), map[string]*tree{}
	for i := range 200_000 {
		a, b, name := random.IntN(500), random.IntN(500), strconv.Itoa(i%900)
		fresh := &tree{left: &tree{label: name}, label: name + "!"}
		if roots[a] != nil {
			fresh.right, roots[a].left = roots[a].left, nil
		}
		roots[a], roots[b], byName[name] = roots[b], byName[name], fresh
	}
	sum := 0
	for _, root := range roots {
		sum += root.digest()
	}
	return sum
}

type named struct{ name string }

func (n named) String() string { return n.name }

func caught(action func()) (outcome string) {
	kept := []string{strconv.Itoa(12345)}
	defer func() {
		fault := recover()
		runtime.GC()
		outcome = fmt.Sprint(kept, " ", fault)
	}()
	action()
	return "no panic"
}

func panics() any {
	var nothing *tree
	var noMap map[int]int
	var text any = "text"
	numbers, zero := []int{1, 2}, 0
	var outcomes []string
	for _, action := range []func(){
		func() { println(nothing.label) },
		func() { println(numbers[zero+5]) },
		func() { println(len(numbers[zero+3:])) },
		func() { println(1 / zero) },
		func() { println(1 << (zero - 1)) },
		func() { println(text.(int)) },
		func() { noMap[1] = 1 },
		func() { panic(errors.New("thrown")) },
		func() { defer panic("second"); panic("first") },
		func() { defer func() { panic(fmt.Sprint("again ", recover())) }(); descend(600, nothing.left) },
	} {
		outcomes = append(outcomes, caught(action))
	}
	nilReceiver := caught(func() { println(fmt.Stringer((*named)(nil)).String()) })
	return strings.Join(outcomes, "\n") + fmt.Sprint(strings.Contains(nilReceiver, "nil"))
}

func defers() (order any) {
	var list []string
	defer func() { order = append(list, fmt.Sprint(recover())) }()
	for i := range 3 {
		defer func() { list = append(list, strconv.Itoa(i+descend(700, nil))) }()
	}
	for word := range strings.FieldsSeq("a b") {
		defer func() { list = append(list, word) }()
	}
	panic("out")
}

func goroutines() any {
	results, done := make(chan int), make(chan bool)
	var group sync.WaitGroup
	for worker := range 8 {
		group.Go(func() {
			defer func() { results <- worker }()
			for i := range 20 {
				results <- descend(100+i, nil) % 1000
			}
			runtime.Goexit()
		})
	}
	go func() { group.Wait(); close(done) }()
	for sum := 0; ; {
		select {
		case result := <-results:
			sum += result
			runtime.Gosched()
		case <-done:
			return sum
		}
	}
}

func iterators() any {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for depth := 1; yield(descend(depth, nil)); depth *= 4 {
		}
	})
	defer stop()
	var taken []int
	for range 6 {
		value, _ := next()
		taken = append(taken, value)
	}
	return taken
}

func (t *tree) Grown(depth int) string { return t.label + strconv.Itoa(descend(depth, t)) }

func reflection() any {
	method := reflect.ValueOf(&tree{label: "m"}).Method(0)
	made := reflect.MakeFunc(method.Type(), method.Call).Interface().(func(int) string)
	return []string{made(1000), method.Interface().(func(int) string)(1200)}
}

// jumps has loops with two ways in, and loops that are left from the inside of others.
func jumps() any {
	var trail []int
	for start := range 4 {
		n := start
		if start%2 == 1 {
			goto second
		}
	first:
		n = n*3 + 1
	second:
		if n += 2; n < 500 {
			goto first
		}
	outer:
		for i := range 10 {
			for j := i; ; j++ {
				switch {
				case (n+j)%13 == 0:
					continue outer
				case (n+j)%29 == 0:
					break outer
				case j%5 == 0:
					trail = append(trail, j)
				}
			}
		}
		trail = append(trail, n)
	}
	return trail
}

func arithmetic() any {
	var results []any
	for _, x := range []int64{math.MinInt64, -257, -1, 0, 255, 1 << 32} {
		f := float64(x) / 3
		results = append(results, x/-1, uint8(x), int8(x), uint16(x)>>3, int32(x) < 0, uint32(x) > 7, float32(f), int64(f), !(f < math.NaN()))
	}
	words := strings.Fields("pear fig apple fig date")
	slices.Sort(words)
	return append(results, slices.Compact(words), strings.IndexByte("engine", 'g'))
}
