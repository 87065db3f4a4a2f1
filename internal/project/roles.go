package project

import "slices"

// JobOf returns the job that gives a file its meaning: the file itself, or else the first with a main method that needs it.
// Found is false for code from which the Table API is not reached. The text may be newer than what the project has read.
func (p *Project) JobOf(path, text string) (job Job, found bool) {
	key := absolute(path)
	own := &unit{}
	isCode := isProgram(path) && !isResource(path)
	if isCode {
		own = readUnit(path, text)
		p.index.resolve(own)
	}
	reachesTables := own.buildsTables || slices.ContainsFunc(own.uses, func(u *unit) bool { return u.reachesTables })
	if own.hasMain {
		return Job{Path: path, Main: true}, reachesTables
	}
	for _, u := range p.index.units {
		if u.hasMain && u.reachesTables && u.key != key && u.needs(key) {
			return Job{Path: u.path, Main: true}, true
		}
	}
	return Job{Path: path, Main: own.pkg == ""}, !isCode || own.buildsTables
}

// needs reports whether a unit names a file, itself or through others.
func (u *unit) needs(key string) bool {
	queue, queued := []*unit{u}, map[*unit]bool{u: true}
	for i := 0; i < len(queue); i++ {
		if queue[i].key == key || slices.ContainsFunc(queue[i].resources, func(file string) bool { return absolute(file) == key }) {
			return true
		}
		for _, used := range queue[i].uses {
			if !queued[used] {
				queue, queued[used] = append(queue, used), true
			}
		}
	}
	return false
}
