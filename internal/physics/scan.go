package physics

// RadarRange is the length of the radar's beam.
const RadarRange = 1200.0

// Arc is the sector that a radar swept in one turn.
type Arc struct {
	apex       Point
	start, end Point // unit vectors, counter-clockwise from start to end
}

// Sweep is the arc between two directions of a radar, given as unit vectors. The sign of turned
// says which way it went.
func Sweep(apex, before, after Point, turned float64) Arc {
	if turned < 0 {
		return Arc{apex, after, before}
	}
	return Arc{apex, before, after}
}

// InRadarRange reports whether a radar could scan the tank.
func InRadarRange(radar, tank Point) bool { return radar.Within(tank, RadarRange+TankRadius) }

// Sees reports whether any part of the tank lies in the arc.
func (a *Arc) Sees(tank Point) bool {
	offset := tank.Sub(a.apex)
	pastStart, pastEnd := a.start.Cross(offset), a.end.Cross(offset)
	if pastStart > 0 && pastEnd <= 0 {
		return InRadarRange(a.apex, tank)
	}
	return a.edgeTouches(a.start, pastStart, tank) || a.edgeTouches(a.end, pastEnd, tank)
}

func (a *Arc) edgeTouches(edge Point, aside float64, tank Point) bool {
	return -TankRadius <= aside && aside <= TankRadius &&
		Segment{a.apex, a.apex.Add(edge.Scale(RadarRange))}.Touches(tank)
}
