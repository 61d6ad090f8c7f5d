package physics

import "math"

// Segment is the straight line between two points, ends included.
type Segment struct{ From, To Point }

// Touches reports whether the segment meets the tank centred on a point.
func (s Segment) Touches(tank Point) bool { return s.Passes(tank, TankRadius) }

// Passes reports whether the segment comes within distance of p.
func (s Segment) Passes(p Point, distance float64) bool {
	path := s.To.Sub(s.From)
	switch along, length := p.Sub(s.From).Dot(path), path.Dot(path); {
	case along <= 0:
		return p.Within(s.From, distance)
	case along >= length:
		return p.Within(s.To, distance)
	default:
		return p.Within(s.From.Add(path.Scale(along/length)), distance)
	}
}

// Crosses reports whether two segments share a point.
func (s Segment) Crosses(other Segment) bool {
	path, otherPath, offset := s.To.Sub(s.From), other.To.Sub(other.From), other.From.Sub(s.From)
	if turn := path.Cross(otherPath); turn != 0 {
		along, alongOther := offset.Cross(otherPath)/turn, offset.Cross(path)/turn
		return 0 <= along && along <= 1 && 0 <= alongOther && alongOther <= 1
	}
	first, last := offset.Dot(path), other.To.Sub(s.From).Dot(path)
	return offset.Cross(path) == 0 && max(first, last) >= 0 && min(first, last) <= path.Dot(path)
}

// InLineWith reports whether two segments lie on one line, but for rounding.
func (s Segment) InLineWith(other Segment) bool {
	const rounding = 1e-8
	path := s.To.Sub(s.From)
	return math.Abs(path.Cross(other.From.Sub(s.From))) < rounding && math.Abs(path.Cross(other.To.Sub(s.From))) < rounding
}
