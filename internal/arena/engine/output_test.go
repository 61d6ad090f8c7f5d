package engine

import (
	"slices"
	"strings"
	"testing"

	"devcontrolbot/internal/protocol"
)

func TestTeamMessages(t *testing.T) {
	t.Parallel()
	type messages = []protocol.TeamMessage
	for name, c := range map[string]struct {
		sent   messages
		energy float64
		want   []int // messages heard, by seat
	}{
		"to every teammate":       {sent: messages{{}}, want: []int{0, 1, 1, 0}},
		"to one":                  {sent: messages{{ReceiverID: new(3)}}, want: []int{0, 0, 1, 0}},
		"to an enemy":             {sent: messages{{ReceiverID: new(4)}}, want: []int{0, 0, 0, 1}},
		"to nobody":               {sent: messages{{ReceiverID: new(0)}}, want: []int{0, 0, 0, 0}},
		"five a turn":             {sent: slices.Repeat(messages{{}}, 7), want: []int{0, 5, 5, 0}},
		"at the limit":            {sent: messages{{Message: strings.Repeat("é", 4096)}}, want: []int{0, 1, 1, 0}},
		"over it":                 {sent: messages{{Message: strings.Repeat("x", 4097)}, {}}, want: []int{0, 1, 1, 0}},
		"over it, as Java counts": {sent: messages{{Message: strings.Repeat("😀", 2049)}}, want: []int{0, 0, 0, 0}},
		"from a disabled tank":    {sent: messages{{}}, energy: disabled, want: []int{0, 0, 0, 0}},
	} {
		g := arrange(start{x: 100, y: 100, team: 1, energy: c.energy}, start{x: 200, y: 100, team: 1}, start{x: 300, y: 100, team: 1}, start{x: 400, y: 100})
		heard := func() []int { return each([]int{0, 1, 2, 3}, func(seat int) int { return len(g.Tick(seat).Events) }) }
		play(g, orders{{TeamMessages: c.sent}})
		check(t, name, heard(), c.want)
		check(t, name+": seen by observers", g.View().Events, nil)
		play(g, nil)
		check(t, name+": repeated", heard(), []int{0, 0, 0, 0})
	}
}

func TestTeammatesKnowEachOther(t *testing.T) {
	t.Parallel()
	g := arrange(start{x: 100, y: 100, team: 2}, start{x: 200, y: 100}, start{x: 300, y: 100, team: 2})
	check(t, "teammates", each([]int{0, 1, 2}, func(seat int) []int { return g.Briefing(seat).TeammateIDs }), [][]int{{3}, {}, {1}})
	play(g, orders{{TeamMessages: []protocol.TeamMessage{{Message: "go", MessageType: "order"}}}})
	check(t, "events", g.Tick(2).Events, []protocol.Event{{Type: protocol.KindTeamMessage, TurnNumber: 2, SenderID: 1, Message: "go", MessageType: "order"}})
}

func TestPaintAndGraphicsStayAndTextIsShownOnce(t *testing.T) {
	t.Parallel()
	g := arrange(start{x: 100, y: 100}, start{x: 700, y: 500})
	shown := func() []string {
		return []string{g.View().Bots[0].StdOut, g.View().Bots[0].StdErr, g.View().Bots[0].DebugGraphics}
	}
	play(g, orders{{Firepower: 1, Colors: protocol.Colors{Bullet: protocol.White}, StdOut: "out", StdErr: " \n", DebugGraphics: "<svg/>"}})
	check(t, "output", shown(), []string{"out", "", ""})
	check(t, "the colour of a bullet fired in that turn", g.View().Bullets[0].Color, 0)
	g.SetDebugging(0, true)
	play(g, orders{{Colors: protocol.Colors{Body: protocol.Black}}})
	check(t, "output while debugging", shown(), []string{"", "", "<svg/>"})
	check(t, "paint", g.Tick(0).BotState.Colors, protocol.Colors{Body: protocol.Black, Bullet: protocol.White})
}

func TestTextWaitsUntilADisabledTankIsRevived(t *testing.T) {
	t.Parallel()
	g := arrange(start{x: 100, y: 100, energy: 1 + disabled}, start{x: 165, y: 100})
	var shown []string
	for _, intent := range (orders{{StdOut: "before"}, {Firepower: 1, StdOut: "waiting"}, {}, {}, {}}) {
		play(g, orders{intent})
		shown = append(shown, g.View().Bots[0].StdOut)
	}
	check(t, "text", shown, []string{"before", "before", "before", "waiting", ""})
}
