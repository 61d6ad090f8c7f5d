package protocol

// Messages from a server to observers and controllers.
const (
	KindBotListUpdate       Kind = "BotListUpdate"
	KindObserverGameStarted Kind = "GameStartedEventForObserver"
	KindObserverTick        Kind = "TickEventForObserver"
	KindObserverRoundEnded  Kind = "RoundEndedEventForObserver"
	KindObserverGameEnded   Kind = "GameEndedEventForObserver"
	KindGamePaused          Kind = "GamePausedEventForObserver"
	KindGameResumed         Kind = "GameResumedEventForObserver"
	KindTPSChanged          Kind = "TpsChangedEvent"
)

// BotList is every bot that has joined the server.
type BotList struct {
	Type Kind      `json:"type"`
	Bots []BotInfo `json:"bots"`
}

// BotInfo is a bot that has joined.
type BotInfo struct {
	SessionID string `json:"sessionId"`
	Identity
	BotAddress
}

// BotAddress is how a controller picks a bot for a game.
type BotAddress struct {
	Host string `json:"host"`
	Port int    `json:"port"`
}

// Participant is a bot in a game.
type Participant struct {
	ID        int    `json:"id"`
	SessionID string `json:"sessionId"`
	Identity
}

// Side is a number that only teammates share.
func (p *Participant) Side() int {
	if p.TeamID != nil {
		return *p.TeamID
	}
	return -p.ID
}

// Standing is the row, still without results, in which the participant's score is listed.
func (p *Participant) Standing() Standing {
	if p.TeamID != nil {
		return Standing{ID: *p.TeamID, Name: p.TeamName, Version: p.TeamVersion, IsTeam: true}
	}
	return Standing{ID: p.ID, Name: p.Name, Version: p.Version}
}

// ObserverGameStarted opens a game.
type ObserverGameStarted struct {
	Type         Kind          `json:"type"`
	Setup        GameSetup     `json:"gameSetup"`
	Participants []Participant `json:"participants"`
}

// ObserverTick is the whole arena after a turn. A bot is listed for the last time as it dies.
type ObserverTick struct {
	Type        Kind          `json:"type"`
	RoundNumber int           `json:"roundNumber"`
	TurnNumber  int           `json:"turnNumber"`
	Bots        []ObservedBot `json:"botStates"`
	Bullets     []Bullet      `json:"bulletStates"`
	Events      []Event       `json:"events"`
}

// ObservedBot is a tank, with who it is and what it printed and drew.
type ObservedBot struct {
	ID        int    `json:"id"`
	SessionID string `json:"sessionId"`
	Name      string `json:"name"`
	Version   string `json:"version"`
	BotState
	StdOut        string `json:"stdOut,omitempty"`
	StdErr        string `json:"stdErr,omitempty"`
	DebugGraphics string `json:"debugGraphics,omitempty"`
}

// Standings ends a round, or with Rounds set the game. The results are cumulative, best first.
type Standings struct {
	Type        Kind       `json:"type"`
	RoundNumber int        `json:"roundNumber,omitempty"`
	TurnNumber  int        `json:"turnNumber,omitempty"`
	Rounds      int        `json:"numberOfRounds,omitempty"`
	Results     []Standing `json:"results"`
}

// Standing is the score of a lone bot, or of a team under the team's id.
type Standing struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`
	IsTeam  bool   `json:"isTeam"`
	Results
}

// GamePaused says why the game stands still.
type GamePaused struct {
	Type  Kind   `json:"type"`
	Cause string `json:"pauseCause"`
}

// Observed has room for every message that an observer acts on, so that a frame is parsed once.
type Observed struct {
	ObserverTick
	SessionID    string        `json:"sessionId"`
	Version      string        `json:"version"`
	Joined       []BotInfo     `json:"bots"`
	Setup        GameSetup     `json:"gameSetup"`
	Participants []Participant `json:"participants"`
	Rounds       int           `json:"numberOfRounds"`
	Results      []Standing    `json:"results"`
}

// Decode replaces the message with a frame's, reusing the lists of the tick.
func (m *Observed) Decode(frame []byte) error {
	*m = Observed{ObserverTick: ObserverTick{Bots: emptied(m.Bots), Bullets: emptied(m.Bullets), Events: emptied(m.Events)}}
	return decodeLeniently(frame, m)
}

// GameStarted is the message as a GameStartedEventForObserver.
func (m *Observed) GameStarted() *ObserverGameStarted {
	return &ObserverGameStarted{m.Type, m.Setup, m.Participants}
}

// Standings is the message as the end of a round or game.
func (m *Observed) Standings() *Standings {
	return &Standings{m.Type, m.RoundNumber, m.TurnNumber, m.Rounds, m.Results}
}
