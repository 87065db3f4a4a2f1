package main

import (
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
)

const accessPublic = 1

// classFile reads a class file from its start. The format is that of chapter 4 of the JVM's specification.
type classFile struct{ rest []byte }

func (c *classFile) take(count int) []byte {
	taken := c.rest[:count]
	c.rest = c.rest[count:]
	return taken
}

func (c *classFile) number() int { return int(binary.BigEndian.Uint16(c.take(2))) }

// texts reads the constant pool, and keeps its texts.
func (c *classFile) texts() []string {
	const text, long, double = 1, 5, 6
	sizes := map[byte]int{3: 4, 4: 4, long: 8, double: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
	pool := make([]string, c.number())
	for i := 1; i < len(pool); i++ {
		tag := c.take(1)[0]
		if tag == text {
			pool[i] = string(c.take(c.number()))
		}
		c.take(sizes[tag])
		if tag == long || tag == double {
			i++
		}
	}
	return pool
}

var parameter = regexp.MustCompile(`L[^;]+;|[A-Z]`)

// members reads the fields or the methods, and returns the public ones as NAME/PARAMETERS.
func (c *classFile) members(pool []string) (public []string) {
	for range c.number() {
		access, name, descriptor := c.number(), pool[c.number()], pool[c.number()]
		for range c.number() {
			c.take(2)
			c.take(int(binary.BigEndian.Uint32(c.take(4))))
		}
		if parameters, _, _ := strings.Cut(descriptor, ")"); access&accessPublic != 0 && !strings.ContainsAny(name, "<$") {
			public = append(public, name+"/"+strconv.Itoa(len(parameter.FindAllString(parameters, -1))))
		}
	}
	return public
}

func readClass(data []byte) (isPublic bool, methods []string) {
	c := &classFile{data[8:]}
	pool := c.texts()
	isPublic = c.number()&accessPublic != 0
	c.take(4) // the class and its parent
	c.take(2 * c.number())
	c.members(pool)
	return isPublic, c.members(pool)
}
