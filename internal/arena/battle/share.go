package battle

import "math"

// share gathers a bot's part of all the points, round by round, in constant memory. The sums are of
// whole numbers, so the order in which battles finish does not change them.
type share struct {
	rounds                 float64
	own, all               float64
	ownOwn, ownAll, allAll float64
}

func newShare(own, all int) share {
	x, y := float64(own), float64(all)
	return share{1, x, y, x * x, x * y, y * y}
}

func (s *share) add(other share) {
	*s = share{
		s.rounds + other.rounds, s.own + other.own, s.all + other.all,
		s.ownOwn + other.ownOwn, s.ownAll + other.ownAll, s.allAll + other.allAll,
	}
}

// interval is the 95% interval of the ratio own/all, by the delta method with rounds as the samples.
func (s *share) interval() *Interval {
	if s.rounds < 2 || s.all == 0 {
		return nil
	}
	ratio := s.own / s.all
	variance := max(s.ownOwn-2*ratio*s.ownAll+ratio*ratio*s.allAll, 0) / (s.rounds - 1)
	margin := studentT(int(s.rounds)-1) * math.Sqrt(variance*s.rounds) / s.all
	return &Interval{max(ratio-margin, 0), min(ratio+margin, 1)}
}

// studentT is the 97.5th percentile of Student's t, to within 0.01. The one library that has it
// would be most of the arena's download.
func studentT(freedom int) float64 {
	if few := [...]float64{12.706, 4.303, 3.182, 2.776}; freedom <= len(few) {
		return few[freedom-1]
	}
	n := float64(freedom)
	return 1.960 + 2.372/n + 2.823/(n*n) + 2.556/(n*n*n)
}
