package api

// The limits that a caller may need before it makes a request. docs/limits.md lists them all.
const (
	// MaxProgramBytes bounds a program with its added files.
	MaxProgramBytes = 1 << 20
	// MaxStreamBytes bounds a stream's data that is held in memory.
	MaxStreamBytes = 256 << 20
	// MaxEvents bounds the live input that the call feed lets a job gather.
	MaxEvents = 5000
	// DefaultWork is the budget of a request that names none, before its input adds to it.
	DefaultWork = 20_000_000
)
