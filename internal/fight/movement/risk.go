package movement

import (
	"math"
	"math/rand/v2"

	"devcontrolbot/internal/draw"
	"devcontrolbot/internal/fight/crossfire"
	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
)

const (
	// exposureStride is the turns between the points of a path at which its exposure is judged.
	exposureStride = 10
	// collisionHorizon is the turns for which another tank is taken to hold its course.
	collisionHorizon = 8
	// teammateRoom is the distance within which teammates are in each other's way.
	teammateRoom = 8 * physics.TankRadius
)

var (
	riskTries      = param.New("risk.tries", 16, 1, 500, "paths tried in a turn")
	riskFreshTries = param.New("risk.tries.fresh", 48, 1, 500, "paths tried in a turn in which a shot was seen")
	foresight      = param.New("risk.foresight", 7, 0, 300, "turns of exposure that a path is charged for")
	wallRisk       = param.New("risk.wall", 0.015, 0, 0.2, "damage in a turn that standing at a wall counts as")
	wallRoom       = param.New("risk.wall.room", 80, 20, 300, "distance from a wall at which that fades to nothing")
	teammateRisk   = param.New("risk.teammate", 0.2, 0, 2, "damage in a turn that touching a teammate counts as")
)

// Risk takes the path of least expected damage while more than two tanks are alive, and surfs in
// a duel. It searches for enemies that are out of the radar's range.
type Risk struct {
	*Surf
	crossfire *crossfire.Crossfire
	search    search
	blind     *Wander // for a droid that nobody tells of an enemy

	itinerary itinerary
	route     crossfire.Path // of the itinerary that was played last
	obstacles []obstacle     // the same for every itinerary of a turn
}

// obstacle is where another tank is expected some turns from now.
type obstacle struct {
	physics.Point
	turns int
}

// NewRisk returns the melee movement.
func NewRisk(w *world.World, random *rand.Rand) *Risk {
	return &Risk{
		Surf: NewSurf(w, random), crossfire: crossfire.New(w),
		search: search{world: w, random: random}, blind: NewWander(w, random),
	}
}

// StartRound implements Movement.
func (r *Risk) StartRound() {
	r.Surf.StartRound()
	r.crossfire.StartRound()
	r.search.startRound()
	r.blind.StartRound()
	r.itinerary = itinerary{}
}

// Observe implements Movement.
func (r *Risk) Observe() {
	r.trial = trial{} // unless it drives, the surfer has no say in the shot
	if !r.world.InMelee() {
		r.Surf.Observe()
	}
	if r.inMelee() {
		r.crossfire.Observe()
	}
	r.search.observe()
	if r.world.State.IsDroid {
		r.blind.Observe()
	}
}

// inMelee holds until the bullets that were fired before the duel have passed.
func (r *Risk) inMelee() bool { return r.world.InMelee() || !r.crossfire.Quiet() }

// Drive implements Movement.
func (r *Risk) Drive() physics.Drive {
	w := r.world
	switch enemy := w.Nearest(); {
	case r.search.needed() && w.State.IsDroid:
		return r.blind.Drive()
	case r.search.needed():
		return r.search.drive()
	case enemy != nil && !w.Me.Within(enemy.Point, contactRange):
		return r.search.toward(enemy.Point)
	case !r.inMelee():
		return r.Surf.Drive()
	}
	r.itinerary.dropFinished(w.Turn)
	r.obstacles = r.obstacles[:0]
	r.addObstacles(w.Enemies)
	r.addObstacles(w.Teammates)
	best := r.risk(&r.itinerary, math.Inf(1))
	tries := riskTries
	if len(w.Shots) > 0 {
		tries = riskFreshTries
	}
	for range int(w.Params.Of(tries)) {
		candidate := r.itinerary.varied(r.random, w.Turn, w.Me.Direction)
		if risk := r.risk(&candidate, best); risk < best {
			r.itinerary, best = candidate, risk
		}
	}
	return r.itinerary.play(w, &r.route)
}

// risk is the damage to expect from an itinerary. It gives up once that is above a limit.
func (r *Risk) risk(it *itinerary, limit float64) (risk float64) {
	it.play(r.world, &r.route)
	risk = r.collisions()
	weight := r.world.Params.Of(foresight) * exposureStride / float64(len(r.route)-1)
	for turns := exposureStride; turns < len(r.route); turns += exposureStride {
		risk += weight * r.exposure(r.route[turns])
	}
	return risk + r.crossfire.Damage(&r.route, limit-risk)
}

// addObstacles predicts those of some tanks that are near enough to run into.
func (r *Risk) addObstacles(tanks []*world.Track) {
	const reach = 2 * (physics.TankRadius + collisionHorizon*physics.MaxSpeed)
	w := r.world
	for _, tank := range tanks {
		if !w.Me.Within(tank.Point, reach) {
			continue
		}
		for turns := 1; turns <= collisionHorizon; turns++ {
			r.obstacles = append(r.obstacles, obstacle{tank.Expected(w.Turn+turns, w.Arena), turns})
		}
	}
}

// collisions is the damage from running into other tanks on the route. Without it a tank that is
// blocked keeps pushing, since the path beyond looks as good as before.
func (r *Risk) collisions() (damage float64) {
	for _, o := range r.obstacles {
		if physics.Collide(r.route[o.turns], o.Point) {
			damage += physics.RamDamage
		}
	}
	return damage
}

// exposure is the damage in a turn to expect in a place. A wall leaves less room to dodge.
func (r *Risk) exposure(at physics.Point) float64 {
	w := r.world
	risk := r.crossfire.Exposure(at)
	risk += w.Params.Of(wallRisk) * max(1-w.Arena.Clearance(at)/w.Params.Of(wallRoom), 0)
	for _, mate := range w.Teammates {
		risk += w.Params.Of(teammateRisk) * max(1-at.Distance(mate.Point)/teammateRoom, 0)
	}
	return risk
}

// Draw implements Movement.
func (r *Risk) Draw(canvas *draw.Canvas) {
	if !r.inMelee() {
		r.Surf.Draw(canvas)
		return
	}
	r.crossfire.Draw(canvas)
	drawPath(canvas, r.world.Me.Point, r.route[:])
}
