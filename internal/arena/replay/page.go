package replay

import (
	"embed"
	"html/template"
	"io"
	"slices"

	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

//go:embed page
var sources embed.FS

var layout = template.Must(template.New("page.html").
	Funcs(template.FuncMap{"style": source[template.CSS], "script": source[template.JS]}).
	ParseFS(sources, "page/page.html"))

func source[Language template.CSS | template.JS](name string) (Language, error) {
	text, err := sources.ReadFile("page/" + name)
	return Language(text), err
}

// page is a player followed by a block for each round, so that a browser plays the first round
// while it still reads the others.
type page struct {
	out    io.Writer
	sides  []protocol.Standing // by seat
	film   *film
	number int // of the round on film
	scores []pageScore
}

// pageGame is what the scripts know as game.
type pageGame struct {
	Width      int       `json:"width"`
	Height     int       `json:"height"`
	TankRadius float64   `json:"tankRadius"`
	RadarRange float64   `json:"radarRange"`
	FullEnergy float64   `json:"fullEnergy"`
	Bots       []pageBot `json:"bots"` // by seat
}

type pageBot struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`
	IsDroid bool   `json:"isDroid"`
}

type pageRound struct {
	Scores []pageScore `json:"scores"` // by seat; none if the round was cut short
	Film   []byte      `json:"film"`
}

// pageScore is a bot's standing, or its team's.
type pageScore struct {
	Rank  int `json:"rank"`
	Total int `json:"total"`
	Wins  int `json:"wins"`
}

func newPage(out io.Writer) format { return &page{out: out} }

func (p *page) start(started *protocol.ObserverGameStarted) error {
	game := pageGame{
		Width: started.Setup.ArenaWidth, Height: started.Setup.ArenaHeight,
		TankRadius: physics.TankRadius, RadarRange: physics.RadarRange, FullEnergy: physics.StartEnergy,
	}
	for _, bot := range started.Participants {
		game.Bots = append(game.Bots, pageBot{bot.ID, bot.Name, bot.Version, bot.IsDroid})
		p.sides = append(p.sides, bot.Standing())
	}
	p.film = newFilm(started.Participants)
	return layout.ExecuteTemplate(p.out, "player", game)
}

func (p *page) tick(tick *protocol.ObserverTick) error {
	if tick.RoundNumber != p.number {
		if err := p.writeRound(); err != nil {
			return err
		}
		p.number = tick.RoundNumber
	}
	return p.film.add(tick)
}

func (p *page) standings(standings *protocol.Standings) error {
	p.scores = make([]pageScore, len(p.sides))
	for seat, side := range p.sides {
		isSide := func(row protocol.Standing) bool { return row.ID == side.ID && row.IsTeam == side.IsTeam }
		if i := slices.IndexFunc(standings.Results, isSide); i >= 0 {
			row := &standings.Results[i]
			p.scores[seat] = pageScore{row.Rank, row.TotalScore, row.FirstPlaces}
		}
	}
	return nil
}

func (p *page) finish() error {
	if err := p.writeRound(); err != nil {
		return err
	}
	return layout.ExecuteTemplate(p.out, "end", nil)
}

func (p *page) writeRound() error {
	if p.film.turns == 0 {
		return nil
	}
	packed, err := p.film.cut()
	if err != nil {
		return err
	}
	round := pageRound{p.scores, packed}
	p.scores = nil
	return layout.ExecuteTemplate(p.out, "round", round)
}
