package movement

import (
	"math"
	"math/rand/v2"
	"testing"

	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/fight/world/worldtest"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
	"devcontrolbot/internal/testkit"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) }

// drive plays some turns of a movement, and fails if it hits a wall.
func drive(t *testing.T, s *worldtest.Scene, m Movement, turns int) {
	t.Helper()
	if s.Turn == 0 {
		m.StartRound()
	}
	s.Parts = []func(){m.Observe}
	for range turns {
		s.Tick()
		if s.Arena.Step(&s.Mine.Tank, m.Drive()) {
			t.Fatalf("hit a wall in turn %d at %v", s.Turn, s.Mine.Point)
		}
	}
}

func TestWanderKeepsItsHeadingUnlessBlocked(t *testing.T) {
	s := worldtest.New(worldtest.At(500, 500))
	m := NewWander(s.World, seeded())
	m.StartRound()
	s.Parts = []func(){m.Observe}
	const turns = 5000
	changes := 0.0
	for range turns {
		before := m.heading
		s.Tick()
		if m.heading != before {
			changes++
		}
	}
	if math.Abs(changes/turns-whimChance) > 0.01 {
		t.Errorf("changed heading in %.1f%% of turns", 100*changes/turns)
	}
	s.Tick(protocol.Event{Type: protocol.KindBotHitBot, VictimID: 2, Rammed: true})
	if away := math.Abs(physics.Relative(m.heading - s.Mine.Direction)); away < 120 {
		t.Errorf("blocked, it turns only %.0f° away", away)
	}
}

func TestOrbitStaysSquareAndEndsUpAllOverItsReach(t *testing.T) {
	enemy := worldtest.At(500, 500)
	s := worldtest.New(worldtest.At(100, 500), enemy)
	m := NewOrbit(s.World, seeded())
	const waves = 1500
	var fifths [5]int
	askew := 0.0
	for range waves {
		drive(t, s, m, 2)
		shot := new(wave.Series).Next(s.Arena, physics.Segment{From: enemy.Point, To: enemy.Point}, s.Turn, 2, &s.Me)
		for !shot.Follow() {
			drive(t, s, m, 1)
		}
		fifths[int((physics.Clamp(shot.Factor(shot.Swept.Middle()), 0.999)+1)*2.5)]++
		askew += math.Abs(math.Abs(physics.Relative(s.Mine.Direction-enemy.Bearing(s.Mine.Point))) - 90)
	}
	for _, count := range fifths {
		if count < waves*15/100 || count > waves*28/100 {
			t.Fatalf("where it ends up, by fifths of its reach: %v", fifths)
		}
	}
	if askew/waves > 10 {
		t.Errorf("it is %.0f° off square on average", askew/waves)
	}
}

// duel is a surfer against an enemy that sits and fires at a fixed factor.
type duel struct {
	*worldtest.Scene
	enemy *worldtest.Tank
}

func newDuel(others ...*worldtest.Tank) duel {
	enemy := worldtest.At(750, 500)
	return duel{worldtest.New(worldtest.At(300, 500), append([]*worldtest.Tank{enemy}, others...)...), enemy}
}

// shoot plays one bullet to its end, and reports whether it hit.
func (d duel) shoot(t *testing.T, m Movement, factor float64) bool {
	t.Helper()
	drive(t, d.Scene, m, 2)
	aim := wave.New(d.Arena, d.enemy.Point, d.Turn, 2, &d.Me)
	bullet := protocol.Bullet{OwnerID: 2, Power: 2, Direction: aim.Direction(aim.OffsetAt(factor))}
	flight := physics.Fire(d.enemy.Point, bullet.Direction, bullet.Power)
	d.enemy.Energy -= bullet.Power
	defer func() { d.enemy.Energy += physics.HitBonus(bullet.Power) }()
	for age := 1; age < 70; age++ {
		bullet.Point = flight.At(age)
		if flight.Stretch(age).Touches(d.Mine.Point) {
			d.Tick(worldtest.Hit(worldtest.MyID, bullet))
			return true
		}
		drive(t, d.Scene, m, 1)
	}
	return false
}

func TestSurfLearnsWhereAnEnemyAims(t *testing.T) {
	for _, factor := range []float64{0, 0.9, 0.5, -0.5} {
		d := newDuel()
		m := NewSurf(d.World, seeded())
		drive(t, d.Scene, m, 30)
		hits := 0
		for range 40 {
			if d.shoot(t, m, factor) {
				hits++
			}
		}
		if allowed := math.Ceil(math.Abs(factor)); float64(hits) > allowed {
			t.Errorf("a gun that always fires at %v hit %d times of 40, want at most %v", factor, hits, allowed)
		}
	}
}

func TestSurfKeepsItsDistance(t *testing.T) {
	s := worldtest.New(worldtest.At(440, 500), worldtest.At(500, 500))
	drive(t, s, NewSurf(s.World, seeded()), 90)
	if s.Me.Distance(s.Others[0].Point) < 350 {
		t.Errorf("it is still at %v", s.Me.Point)
	}
}

func TestOurBulletCastsAShadowInWhichNoDangerIsCounted(t *testing.T) {
	d := newDuel()
	threats := newThreats(d.World)
	d.Parts = []func(){threats.observe}
	d.Wait(40)
	d.enemy.Energy -= 2
	d.Flying = []protocol.Bullet{{OwnerID: worldtest.MyID, Power: 1, Point: physics.Point{X: 400, Y: 510}, Direction: 10}}
	d.Tick()
	threat := threats.inFlight[0]
	if len(threat.shadows) != 1 {
		t.Fatalf("shadows: %v", threat.shadows)
	}
	shadow, ours := threat.shadows[0], physics.Fire(d.Flying[0].Point, 10, 1)
	theirs, met := physics.Fire(threat.Origin, threat.Direction(shadow.Middle()), 2), false
	for age := range 30 {
		met = met || ours.Stretch(age).Crosses(theirs.Stretch(age+1))
	}
	if !met || threat.density.Mass(shadow) == 0 || math.Abs(threat.danger(shadow)) > 1e-12 {
		t.Errorf("in the shadow %v: bullets meet %v, danger %v", shadow, met, threat.danger(shadow))
	}
}

func TestTheSurferPicksAShotAndAPathThatHideItInAShadow(t *testing.T) {
	d := newDuel()
	testkit.Must(t, d.Params.Set("surf.exposure=0,surf.crowding=0"))
	m := NewSurf(d.World, seeded())
	drive(t, d.Scene, m, 40)
	d.enemy.Energy -= 2
	drive(t, d.Scene, m, 3)
	options := []wave.Option{{}}
	for swing := -40.0; swing < 40; swing++ {
		options = append(options, wave.Option{Flight: physics.Fire(d.Mine.Point, d.Mine.Bearing(d.enemy.Point)+swing, physics.MinPower)})
	}
	threat := m.trial.threats[0]
	threat.density = threat.NewDensity()
	threat.density.Normalize() // it may be anywhere, so dodging alone gains little
	m.Drive()
	bare := threat.danger(m.best.end().swept[0])

	chosen := m.ChooseShot(options)
	swept := m.best.end().swept[0]
	d.Tick()
	if covered := threat.danger(swept); chosen == 0 || covered > 0.6*bare {
		t.Errorf("option %d leaves a danger of %.3f, against %.3f without a shot", chosen, covered, bare)
	}

	m.Drive()
	options[0].Worth = 10
	if chosen := m.ChooseShot(options); chosen != 0 {
		t.Errorf("chose option %d over one that is worth more than a hit", chosen)
	}
}

func TestAVariationPlayedFromItsChangeIsTheSameAsPlayedWhole(t *testing.T) {
	d := newDuel()
	m := NewSurf(d.World, seeded())
	drive(t, d.Scene, m, 40)
	d.enemy.Energy -= 2
	drive(t, d.Scene, m, 2)
	for range 2000 {
		m.vary(0)
		m.trial.play(&m.candidate, math.Inf(1))
		whole := rollout{plan: m.candidate.plan, steps: []step{m.trial.start}}
		m.trial.play(&whole, math.Inf(1))
		if *whole.end() != *m.candidate.end() {
			t.Fatalf("plan %+v ends at %+v, and played whole at %+v", whole.plan, m.candidate.end(), whole.end())
		}
		m.best, m.candidate = m.candidate, m.best
	}
}

func TestAFormulaIsBelievedOnceItExplainsAFewBullets(t *testing.T) {
	m, shot := newAimModel(), wave.Pursuit{Wave: wave.Wave{Power: 2, Distance: 400, Reach: wave.Span{Low: -30, High: 30}}}
	for i, lead := range []float64{25, -10, 15, 28, -20} {
		shot.Situation[wave.LateralSpeed] = float32(i)
		shot.Aims[wave.Linear], shot.Aims[wave.Circular] = lead, lead
		g := m.guess(&shot)
		if density := m.mix(g); i >= 3 && math.Abs(density.Peak()-lead) > 1.5 {
			t.Errorf("after %d bullets it expects one at %.1f°, want %v°", i, density.Peak(), lead)
		}
		m.sawBullet(&shot, g, lead)
	}
}
