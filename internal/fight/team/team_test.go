package team_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"devcontrolbot/internal/fight/team"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/fight/world/worldtest"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

func channel(id int, mates ...int) *team.Channel {
	return team.NewChannel(&protocol.Game{MyID: id, TeammateIDs: mates})
}

func carrying(sender int, text string) *protocol.Tick {
	return &protocol.Tick{Events: []protocol.Event{{Type: protocol.KindTeamMessage, SenderID: sender, Message: text}}}
}

func scanning(id int, direction float64) *protocol.Tick {
	return &protocol.Tick{Events: []protocol.Event{{Type: protocol.KindScannedBot, ScannedBotID: id, Tank: physics.Tank{Direction: direction}}}}
}

func markedDirection() float64 {
	tank := physics.Tank{Direction: 90}
	tank.Move(channel(1, 2).Mark(tank, physics.Drive{}))
	return tank.Direction
}

// acquainted is the channel of a bot that knows its one teammate to be ours.
func acquainted(id, mate int) *team.Channel {
	c := channel(id, mate)
	c.Receive(scanning(mate, markedDirection()))
	return c
}

func TestAReportArrivesWhole(t *testing.T) {
	tank := physics.Tank{Point: physics.Point{X: math.Pi, Y: 1e-7}, Direction: 359.5, Speed: -8}
	report := world.Report{
		Round: 2, Turn: 30, Droid: true, Self: world.Sighting{ID: 1, Tank: tank, Energy: 0.1},
		Scans:   []world.Sighting{{ID: 3, Tank: tank, Energy: 97.3}},
		Changes: []world.Change{{ID: 3, Amount: -4, Shown: 31}},
		Fired:   &protocol.Bullet{Power: 2, Point: tank.Point, Direction: 12},
	}
	message := acquainted(1, 2).Send(report)[0]
	if diff := cmp.Diff([]world.Report{report}, channel(2, 1).Receive(carrying(1, message.Message))); diff != "" {
		t.Error(diff)
	}
	var text string
	if err := json.Unmarshal([]byte(message.Message), &text); err != nil || message.MessageType != "java.lang.String" {
		t.Errorf("the official Java and Python clients cannot read a %s: %v", message.MessageType, err)
	}
}

func TestTheLongestReportFitsTheOldestServer(t *testing.T) {
	const long, id = -1.2345678901234567e-100, math.MinInt32
	seen := world.Sighting{ID: id, Tank: physics.Tank{Point: physics.Point{X: long, Y: long}, Direction: long, Speed: long}, Energy: long}
	report := world.Report{Round: id, Turn: id, Self: seen, Fired: &protocol.Bullet{Power: long, Point: seen.Point, Direction: long}}
	for range 100 {
		report.Scans, report.Changes = append(report.Scans, seen), append(report.Changes, world.Change{ID: id, Amount: long, Shown: id})
	}
	if length := len(acquainted(1, 2).Send(report)[0].Message); length > 4096 {
		t.Errorf("%d characters", length)
	}
}

func receivers(messages []protocol.TeamMessage) (ids []int) {
	for _, message := range messages {
		ids = append(ids, *message.ReceiverID)
	}
	return ids
}

func TestOnlyTeammatesThatAreOursGetReports(t *testing.T) {
	c, report := channel(1, 2, 3, 4, 5, 6), acquainted(3, 1).Send(world.Report{})[0].Message
	c.Receive(scanning(2, 90))
	c.Receive(carrying(2, `{"x":1}`))
	c.Receive(scanning(9, markedDirection()))
	c.Receive(carrying(9, report))
	if messages := c.Send(world.Report{}); len(messages) > 0 {
		t.Errorf("strangers got %v", messages)
	}
	c.Receive(carrying(3, report))
	c.Receive(scanning(4, markedDirection()))
	seen := world.Sighting{ID: 5, Tank: physics.Tank{Direction: markedDirection()}}
	c.Receive(carrying(3, acquainted(3, 1).Send(world.Report{Scans: []world.Sighting{seen}})[0].Message))
	if diff := cmp.Diff([]int{3, 4, 5}, receivers(c.Send(world.Report{}))); diff != "" {
		t.Error(diff)
	}
}

func TestManyOfOursBesideAStrangerTakeTurns(t *testing.T) {
	c := channel(1, 2, 3, 4, 5, 6, 7, 8)
	for id := 2; id < 8; id++ {
		c.Receive(scanning(id, markedDirection()))
	}
	got := [][]int{receivers(c.Send(world.Report{})), receivers(c.Send(world.Report{}))}
	if diff := cmp.Diff([][]int{{2, 3, 4, 5, 6}, {7, 2, 3, 4, 5}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnyDriveCanBeMarkedAndHardlyChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		within := func(name string, limit float64) float64 { return rapid.Float64Range(-limit, limit).Draw(t, name) }
		tank := physics.Tank{Direction: 180 + within("direction", 180), Speed: within("speed", physics.MaxSpeed)}
		drive := physics.Drive{TargetSpeed: within("target", 10), TurnRate: within("turn", 30)}
		plain, marked := tank, tank
		plain.Move(drive)
		marked.Move(channel(2, 1).Mark(tank, drive))
		c := channel(1, 2)
		c.Receive(scanning(2, marked.Direction))
		if change := physics.Relative(marked.Direction - plain.Direction); len(c.Send(world.Report{})) == 0 || math.Abs(change) > 0.002 {
			t.Fatalf("direction %v, changed by %v", marked.Direction, change)
		}
		if channel(1).Mark(tank, drive) != drive || c.Mark(tank, drive) != drive {
			t.Fatal("marked with no stranger in the team")
		}
	})
}

// FuzzMessage checks that no message from a teammate takes the world outside the rules.
func FuzzMessage(f *testing.F) {
	far := world.Sighting{ID: 3, Tank: physics.Tank{Point: physics.Point{X: 1e9}, Speed: 1e9}}
	f.Add(acquainted(2, 1).Send(world.Report{Round: 1, Turn: 1, Scans: []world.Sighting{far}})[0].Message)
	f.Add(`"devcontrolbot/1 {\"Round\":1,\"Turn\":-5}"`)
	f.Add(`{"bodyColor":"#FFF"}`)
	f.Fuzz(func(t *testing.T, text string) {
		s := worldtest.New(worldtest.At(100, 100))
		s.Game.TeammateIDs = []int{2}
		s.Tick()
		s.Reports = channel(1, 2).Receive(carrying(2, text))
		s.Tick()
		if enemy := s.Track(3); enemy.SeenAt > 0 && (!s.Arena.Holds(enemy.Point, 0) || math.Abs(enemy.Speed) > physics.MaxSpeed) {
			t.Errorf("it believes %+v", enemy.Tank)
		}
	})
}

// twins is a scene in which we are 1 and face east, our teammate is 2, and the enemies are 3 and 4.
func twins(report *world.Report, third, fourth *worldtest.Tank) *worldtest.Scene {
	mate := worldtest.At(500, 100)
	s := worldtest.New(worldtest.At(500, 500), mate, third, fourth)
	s.Game.TeammateIDs = []int{2}
	s.Tick()
	if report != nil {
		report.Round, report.Turn, report.Self = 1, 1, world.Sighting{ID: 2, Tank: mate.Tank, Energy: mate.Energy}
		s.Reports = []world.Report{*report}
	}
	s.Tick()
	return s
}

func TestARadarWatchesOneEnemyOnlyIfATeammateCanWatchTheOther(t *testing.T) {
	for name, c := range map[string]struct {
		report *world.Report
		want   bool
	}{"ours": {&world.Report{}, true}, "a droid": {&world.Report{Droid: true}, false}, "silent": {nil, false}} {
		turn, watching := team.Watch(twins(c.report, worldtest.At(900, 600), worldtest.At(900, 400)).World)
		if watching != c.want || watching && (turn < 15 || turn > 20) {
			t.Errorf("with %s: watching %v, turning %.1f°; the first enemy is at 14°", name, watching, turn)
		}
	}
}

func TestTheCommonTarget(t *testing.T) {
	weak := worldtest.At(100, 900)
	weak.Energy = 20
	if target := team.Target(twins(&world.Report{}, worldtest.At(500, 850), worldtest.At(900, 300)).World); target.ID != 4 {
		t.Errorf("chose %d, want the one that is near both of us", target.ID)
	}
	if target := team.Target(twins(&world.Report{}, weak, worldtest.At(900, 300)).World); target.ID != 3 {
		t.Errorf("chose %d, want the weak one", target.ID)
	}
	if target := team.Target(twins(nil, weak, worldtest.At(900, 300)).World); target != nil {
		t.Errorf("chose %d without word from a teammate", target.ID)
	}
}
