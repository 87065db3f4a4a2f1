package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tableplay/core/api"
)

// index finds the file of a class or of a resource.
type index struct {
	units   []*unit
	scripts []string
	byPath  map[string]*unit
	// classes is by qualified name, and resources by each end of a path: "a.sql", "sql/a.sql".
	classes   nearest[*unit]
	resources nearest[string]
}

// nearest finds, of the files that share a name, the one that shares the most folders with the file that asks.
// Modules of one build often declare the same class.
type nearest[T any] map[[2]string]T

func (n nearest[T]) add(name, file string, value T) {
	for _, folder := range ancestors(file) {
		if _, taken := n[[2]string{name, folder}]; !taken {
			n[[2]string{name, folder}] = value
		}
	}
	n[[2]string{name}] = value
}

func (n nearest[T]) find(name, from string) (T, bool) {
	anywhere, found := n[[2]string{name}]
	if found {
		for _, folder := range ancestors(from) {
			if value, ok := n[[2]string{name, folder}]; ok {
				return value, true
			}
		}
	}
	return anywhere, found
}

// ancestors returns the folders that hold an absolute path, the innermost first.
func ancestors(file string) (folders []string) {
	for folder := filepath.Dir(file); folder != file; file, folder = folder, filepath.Dir(folder) {
		folders = append(folders, folder)
	}
	return folders
}

func newIndex(paths []string, read func(path string) string) *index {
	x := &index{byPath: map[string]*unit{}, classes: nearest[*unit]{}, resources: nearest[string]{}}
	seen := map[string]bool{}
	for _, file := range paths {
		key := absolute(file)
		if seen[key] {
			continue
		}
		seen[key] = true
		switch {
		case isResource(file):
			if LanguageOf(file) == api.SQL {
				x.scripts = append(x.scripts, file)
			}
			parts := strings.Split(filepath.ToSlash(key), "/")
			for i := range parts {
				x.resources.add(path.Join(parts[i:]...), key, file)
			}
		case isProgram(file):
			u := readUnit(file, read(file))
			x.units, x.byPath[key] = append(x.units, u), u
			for _, class := range u.classes {
				x.classes.add(qualify(u.pkg, class), key, u)
			}
		}
	}
	for _, u := range x.units {
		x.resolve(u)
	}
	x.markTableUsers()
	return x
}

// resolve finds the files that a unit names.
func (x *index) resolve(u *unit) {
	// Scala's import a.{B, C} is read as a, so every import may be a package.
	packages := slices.Concat([]string{u.pkg}, u.imports, []string{""})
	taken := map[string]bool{}
	for _, class := range u.classes {
		taken[class] = true
	}
	use := func(name string) bool {
		used := x.classOf(name, u.key)
		// The engine reads Scala only beside Scala.
		if used != nil && used != u && !slices.Contains(u.uses, used) && (u.language == api.Scala || used.language == api.Java) {
			u.uses = append(u.uses, used)
		}
		return used != nil
	}
	for _, imported := range u.imports {
		use(imported)
		last := imported[strings.LastIndexByte(imported, '.')+1:]
		taken[last] = last != strings.ToLower(last)
	}
	for _, name := range u.names {
		first, _, isDotted := strings.Cut(name, ".")
		if taken[first] || isDotted && first == strings.ToLower(first) && use(name) {
			continue
		}
		taken[first] = slices.ContainsFunc(packages, func(pkg string) bool {
			_, declared := x.classes[[2]string{qualify(pkg, first)}]
			return declared && use(qualify(pkg, first))
		})
	}
	x.resolveResources(u)
	u.names, u.imports, u.texts = nil, nil, nil
}

// classOf returns the file of the class that a dotted name starts with, or nil.
func (x *index) classOf(name, from string) *unit {
	for {
		if u, found := x.classes.find(name, from); found {
			return u
		}
		end := strings.LastIndexByte(name, '.')
		if end < 0 {
			return nil
		}
		name = name[:end]
	}
}

func (x *index) resolveResources(u *unit) {
	addsExtension := slices.Contains(u.texts, ".sql")
	for _, text := range u.texts {
		if addsExtension && !isResource(text) {
			text += ".sql"
		}
		name := strings.TrimPrefix(path.Clean("/"+strings.TrimPrefix(text, "classpath:")), "/")
		if file, found := x.resources.find(name, u.key); found && !slices.Contains(u.resources, file) {
			u.resources = append(u.resources, file)
		}
	}
}

func (x *index) markTableUsers() {
	users := map[*unit][]*unit{}
	var queue []*unit
	for _, u := range x.units {
		for _, used := range u.uses {
			users[used] = append(users[used], u)
		}
		if u.buildsTables {
			queue = append(queue, u)
		}
	}
	for i := 0; i < len(queue); i++ {
		if u := queue[i]; !u.reachesTables {
			u.reachesTables = true
			queue = append(queue, users[u]...)
		}
	}
}
