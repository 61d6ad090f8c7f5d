package protocol

// Messages from observers and controllers to a server.
const (
	KindObserverHandshake   Kind = "ObserverHandshake"
	KindControllerHandshake Kind = "ControllerHandshake"
	KindStartGame           Kind = "StartGame"
	KindStopGame            Kind = "StopGame"
	KindPauseGame           Kind = "PauseGame"
	KindResumeGame          Kind = "ResumeGame"
	KindNextTurn            Kind = "NextTurn"
	KindChangeTPS           Kind = "ChangeTps"
	KindEnableDebugMode     Kind = "EnableDebugMode"
	KindDisableDebugMode    Kind = "DisableDebugMode"
	KindBotPolicyUpdate     Kind = "BotPolicyUpdate"
)

// Command is any of a controller's orders. Each kind fills its own fields.
type Command struct {
	Type              Kind         `json:"type"`
	Setup             *GameSetup   `json:"gameSetup,omitempty"`
	BotAddresses      []BotAddress `json:"botAddresses,omitempty"`
	DebugMode         bool         `json:"debugMode,omitempty"`
	TPS               *int         `json:"tps,omitempty"`
	BotID             int          `json:"botId,omitempty"`
	DebuggingEnabled  *bool        `json:"debuggingEnabled,omitempty"`
	BreakpointEnabled bool         `json:"breakpointEnabled,omitempty"`
}

// TPSChanged announces the turns per second: -1 is unthrottled, and 0 is paused.
type TPSChanged struct {
	Type Kind `json:"type"`
	TPS  int  `json:"tps"`
}
