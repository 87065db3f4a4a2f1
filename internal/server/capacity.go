package server

import (
	"context"
	"net/http"
	"runtime"
	"time"
)

const (
	// longestWait is how long a run waits for its turn, and longestRun how long it may then take.
	longestWait = 10 * time.Second
	longestRun  = 20 * time.Second
)

// takeTurn waits until fewer than [Config.Runs] runs are going on, and returns what ends this one's turn.
func (s *server) takeTurn(ctx context.Context) (end func(), err error) {
	patience, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	select {
	case s.running <- struct{}{}:
		return func() { <-s.running }, nil
	case <-patience.Done():
		return nil, &problem{http.StatusServiceUnavailable, "busy", "The server is busy with other runs. Try again in a moment."}
	}
}

// overloaded returns what tells a run to stop: its time is up, its client has gone, or the runs hold too much memory.
func (s *server) overloaded(ctx context.Context) func() bool {
	deadline := time.Now().Add(longestRun)
	return func() bool {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return true
		}
		if s.MemoryBytes == 0 || heapBytes() <= s.MemoryBytes {
			return false
		}
		// Garbage does not count. The margin keeps a run that is just under the bound from collecting at every look.
		runtime.GC()
		return heapBytes() > s.MemoryBytes/4*3
	}
}

func heapBytes() uint64 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}
