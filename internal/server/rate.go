package server

import (
	"net"
	"net/http"
	"sync"
	"time"
)

// How often one client may do each action in a minute. The Worker's configuration has the same figures.
const (
	SavesPerMinute = 20
	RunsPerMinute  = 120
)

// spend counts an action against the request's client.
func (s *server) spend(action Action, r *http.Request) error {
	client, _, err := net.SplitHostPort(r.RemoteAddr)
	if err != nil {
		client = r.RemoteAddr
	}
	// One subscriber has a whole /64 of IPv6 addresses.
	if ip := net.ParseIP(client); ip != nil && ip.To4() == nil {
		client = ip.Mask(net.CIDRMask(64, 128)).String()
	}
	if s.Allow != nil && !s.Allow(action, client) {
		return &problem{http.StatusTooManyRequests, "too-many-requests", "Too many requests from this address. Try again in a minute."}
	}
	return nil
}

// InMemoryLimits returns a [Config.Allow] for a server that is one process. It forgets all counts each minute.
func InMemoryLimits(now func() time.Time) func(Action, string) bool {
	type key struct {
		action Action
		client string
	}
	var (
		lock   sync.Mutex
		since  time.Time
		counts map[key]int
	)
	most := map[Action]int{SaveLink: SavesPerMinute, RunProgram: RunsPerMinute}
	return func(action Action, client string) bool {
		lock.Lock()
		defer lock.Unlock()
		if counts == nil || now().Sub(since) >= time.Minute {
			since, counts = now(), map[key]int{}
		}
		counts[key{action, client}]++
		return counts[key{action, client}] <= most[action]
	}
}
