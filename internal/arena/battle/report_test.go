package battle

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"devcontrolbot/internal/protocol"
)

var example = &Report{
	Venue: Venue{}.String(), Width: 800, Height: 600, Battles: 2, Rounds: 5, Seed: 7, Turns: 900, TurnsPerSecond: 450,
	Bots: []BotReport{
		{Name: "lost", Faults: []string{"disconnected"}},
		{
			Name: "won", Score: 30, Share: new(0.75), ShareInterval: &Interval{0.5, 1}, Survival: 0.9, Shots: 8, HitRate: new(0.25), SkippedTurns: 3,
			Radar: RadarReport{Turns: 890, ScansPerTurn: new(0.5), IdleTurns: 1, Slips: 2, LongestGap: 7, MeanAge: new(1.5), TurnsToContact: new(4.5)},
		},
	},
}

func TestReportAsText(t *testing.T) {
	const want = `bot   score  share  95% interval  survival  hit rate  scans/turn  idle turns  longest gap  first contact  skipped
won      30  75.0%   50.0-100.0%     90.0%     25.0%       0.500           1            7            4.5        3
lost      0      -             -      0.0%         -           -           0            0              -        0
fault: lost disconnected
2 × 5 rounds at 800×600 on the embedded engine, seed 7: 900 turns at 450 turns/s
`
	if diff := cmp.Diff(want, example.String()); diff != "" {
		t.Error(diff)
	}
}

func TestReportAsJSON(t *testing.T) {
	const want = `{"venue":"the embedded engine","width":800,"height":600,"battles":2,"rounds":5,"seed":7,"turns":900,"turnsPerSecond":450,"bots":[` +
		`{"name":"lost","score":0,"share":null,"shareInterval":null,"survival":0,"shots":0,"hitRate":null,` +
		`"radar":{"turns":0,"scansPerTurn":null,"idleTurns":0,"slips":0,"longestGap":0,"meanAge":null,"turnsToContact":null},` +
		`"skippedTurns":0,"faults":["disconnected"]},` +
		`{"name":"won","score":30,"share":0.75,"shareInterval":{"low":0.5,"high":1},"survival":0.9,"shots":8,"hitRate":0.25,` +
		`"radar":{"turns":890,"scansPerTurn":0.5,"idleTurns":1,"slips":2,"longestGap":7,"meanAge":1.5,"turnsToContact":4.5},` +
		`"skippedTurns":3}]}`
	got, err := json.Marshal(example)
	must(t, err)
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestTeammatesShareTheTeamsScore(t *testing.T) {
	team := protocol.Identity{TeamID: new(3)} // which is also the id of the loner
	s := scorer{ledger: newLedger(4), sessions: []string{"loner", "absent", "first", "second"}}
	s.GameStarted(&protocol.ObserverGameStarted{Participants: []protocol.Participant{
		{ID: 1, SessionID: "first", Identity: team}, {ID: 2, SessionID: "second", Identity: team}, {ID: 3, SessionID: "loner"},
	}})
	for _, totals := range [][2]int{{30, 10}, {90, 10}} {
		s.RoundEnded(&protocol.Standings{Results: []protocol.Standing{
			{ID: 3, IsTeam: true, Results: protocol.Results{TotalScore: totals[0]}}, {ID: 3, Results: protocol.Results{TotalScore: totals[1]}},
		}})
	}
	for i, want := range []float64{10, 0, 90, 90} {
		if got := s.ledger.bots[i].share; got.own != want || got.all != 100 {
			t.Errorf("%s has %v of %v, want %v of 100", s.sessions[i], got.own, got.all, want)
		}
	}
}
