package movement

import (
	"math"
	"math/rand/v2"
	"slices"

	"devcontrolbot/internal/fight/steer"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
)

const (
	// searchAfter is the turns without an enemy in view after which we look for one: two revolutions.
	searchAfter = 16
	// searchGrid is how many spots along each side stand for the arena.
	searchGrid = 36
	// searchRange is how far a search sees. That a tank shows by its edge makes up for the radar's circling.
	searchRange = physics.RadarRange
	// cornerReach is a distance from two walls from which the radar reaches into their corner.
	cornerReach = searchRange * 2 / 3
	// contactRange is the distance beyond which we drive at the nearest enemy, so as not to lose it.
	contactRange = 0.9 * physics.RadarRange
	// routesTried is how many variations of a route are tried in a turn.
	routesTried = 16
	// lateness is the cost of passing a spot at the last moment. Leaving all of it unseen costs 1.
	lateness = 0.03
	// lastShotTurns is the time to aim at an enemy on the edge of the radar's range, and hit it.
	lastShotTurns = 75
)

// route is the points that a search drives through.
type route [8]physics.Point

// search looks for enemies beyond the radar's range. Inactivity ends a round before a tank could
// comb a large arena at leisure, so it keeps improving a route that sees the most in the time left.
type search struct {
	world  *world.World
	random *rand.Rand

	lastContact int
	unseen      []spot
	spotWidth   float64
	route       route
}

func (s *search) startRound() { s.lastContact, s.unseen = 0, nil }

func (s *search) observe() {
	if w := s.world; len(w.Enemies) > 0 || w.State.EnemyCount == 0 {
		s.lastContact, s.unseen = w.Turn, nil
	}
}

func (s *search) needed() bool { return s.world.Turn-s.lastContact > searchAfter }

func (s *search) drive() physics.Drive {
	w := s.world
	if len(s.unseen) == 0 {
		s.begin()
	}
	for i := range s.unseen {
		s.unseen[i].nearest = min(s.unseen[i].nearest, w.Me.Distance(s.unseen[i].Point))
	}
	s.unseen = slices.DeleteFunc(s.unseen, func(spot spot) bool { return s.share(spot.nearest) == 0 })
	best := s.cost(&s.route)
	if w.Me.Within(s.route[0], 4*physics.TankRadius) {
		// The last few steps to a waypoint are skipped, unless they show more than a sliver of a spot.
		const sliver = 0.03
		next := route(append(slices.Clone(s.route[1:]), s.inside(s.at(s.random.Float64(), s.random.Float64()), cornerReach)))
		if cost := s.cost(&next); cost < best+sliver || w.Me.Within(s.route[0], physics.MaxSpeed) {
			s.route, best = next, cost
		}
	}
	for range routesTried {
		candidate := s.varied()
		if cost := s.cost(&candidate); cost < best {
			s.route, best = candidate, cost
		}
	}
	return s.toward(s.route[0])
}

func (s *search) toward(p physics.Point) physics.Drive {
	tank := s.world.Me.Tank
	return steer.Advance(s.world.Arena, &tank, steer.To(&tank, p))
}

// begin takes every spot as unseen. It also starts over when all have been seen, as enemies move.
func (s *search) begin() {
	s.spotWidth = min(max(s.world.Arena.Width, s.world.Arena.Height)/searchGrid, searchRange/2)
	for column := range searchGrid {
		for row := range searchGrid {
			s.unseen = append(s.unseen, spot{s.at((float64(column)+0.5)/searchGrid, (float64(row)+0.5)/searchGrid), math.Inf(1)})
		}
	}
	// Variations seldom untangle a route, so it starts as the best circuit of the arena.
	best := math.Inf(1)
	for first := range len(s.route) {
		for _, way := range [...]int{1, -1} {
			circuit := s.circuit(first, way)
			if cost := s.cost(&circuit); cost < best {
				s.route, best = circuit, cost
			}
		}
	}
}

// circuit leads past the arena's corners and the middles of its sides, from one of them, one way round.
func (s *search) circuit(first, way int) (r route) {
	arena := s.world.Arena
	for i := range r {
		direction := float64(first+way*i) * 360 / float64(len(r))
		r[i] = s.inside(arena.Centre().Project(direction, arena.Width+arena.Height), 0.9*searchRange)
	}
	return r
}

// at is the point at some shares of the arena's width and height.
func (s *search) at(x, y float64) physics.Point {
	return physics.Point{X: x * s.world.Arena.Width, Y: y * s.world.Arena.Height}
}

// inside keeps a point some distance from the walls, as far as the arena has room.
func (s *search) inside(p physics.Point, margin float64) physics.Point {
	arena := s.world.Arena
	return arena.Nearest(p, min(margin, arena.Width/2, arena.Height/2))
}

// varied is the route with one waypoint moved a little. Once few spots are left, it may move to one.
func (s *search) varied() route {
	const farthestMove, fewSpots = 300, searchGrid
	r, i := s.route, s.random.IntN(len(s.route))
	r[i] = r[i].Project(360*s.random.Float64(), farthestMove*s.random.Float64())
	if 0 < len(s.unseen) && len(s.unseen) < fewSpots && s.random.IntN(2) == 0 {
		r[i] = s.unseen[s.random.IntN(len(s.unseen))].Point
	}
	r[i] = s.inside(r[i], cornerReach)
	return r
}

// cost is the ground, in spots, that a route does not see before inactivity has drained us.
func (s *search) cost(r *route) (cost float64) {
	w := s.world
	turnsLeft := float64(max(w.Game.Setup.MaxInactivityTurns-(w.Turn-s.lastContact), 0)) + w.Me.Energy/physics.InactivityDamage
	reach := physics.MaxSpeed * max(turnsLeft-lastShotTurns, 1)

	var legs [len(r)]searchLeg
	from, driven := w.Me.Point, 0.0
	for i, to := range r {
		length := from.Distance(to)
		legs[i] = searchLeg{from, to.Sub(from).Scale(1 / max(length, 1)), driven, min(length, reach-driven)}
		from, driven = to, driven+length
	}
	for i := range s.unseen {
		nearest, driven := s.unseen[i].pass(legs[:], searchRange-s.spotWidth/2)
		cost += s.share(nearest) + lateness*driven/reach
	}
	return cost
}

// share is how much of a spot stays unseen from a distance. Were it all or nothing, routes would
// come to miss the ground between the spots.
func (s *search) share(distance float64) float64 {
	return min(max(0.5+(distance-searchRange)/s.spotWidth, 0), 1)
}

// searchLeg is a straight part of a route, cut short where time runs out.
type searchLeg struct {
	from, ahead    physics.Point
	before, length float64
}

// spot is a square of the arena, and the nearest that we have been to its middle.
type spot struct {
	physics.Point
	nearest float64
}

// pass is how near some legs come to the spot, and how far along them. It looks no further than the
// first that is near enough.
func (s *spot) pass(legs []searchLeg, enough float64) (nearest, driven float64) {
	least := s.nearest * s.nearest
	for i := 0; i < len(legs) && legs[i].length >= 0 && least > enough*enough; i++ {
		leg := &legs[i]
		along := min(max(leg.ahead.Dot(s.Sub(leg.from)), 0), leg.length)
		if squared := s.SquaredDistance(leg.from.Add(leg.ahead.Scale(along))); squared < least {
			least, driven = squared, leg.before+along
		}
	}
	return math.Sqrt(least), driven
}
