package exec

// timer is something to do once a step's time reaches at.
type timer struct {
	at     int64
	action func() error
}

// timerQueue is a binary heap by time alone, as Flink's is, so that timers of one instant tend to fire in its order.
type timerQueue []timer

// timerCost is the work that a timer counts for. It is high since a timer holds memory until it fires.
const timerCost = 40

// at sets a timer. One that is already due fires when time next moves.
func (s *step) at(time int64, action func() error) error {
	q := append(s.timers, timer{time, action})
	for i := len(q) - 1; i > 0 && time < q[(i-1)/2].at; i = (i - 1) / 2 {
		q[i], q[(i-1)/2] = q[(i-1)/2], q[i]
	}
	s.timers = q
	return s.spend(timerCost)
}

// fire runs the timers up to a time, including those that they set.
func (q *timerQueue) fire(until int64) error {
	for len(*q) > 0 && (*q)[0].at <= until {
		if err := q.pop().action(); err != nil {
			return err
		}
	}
	return nil
}

func (q *timerQueue) pop() timer {
	heap, last := *q, len(*q)-1
	first := heap[0]
	heap[0], heap[last] = heap[last], timer{}
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].at < heap[child].at {
			child++
		}
		if heap[child].at >= heap[i].at {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	*q = heap[:last]
	return first
}
