package wire

import (
	"errors"
	"net/http"
	"testing"

	"github.com/gorilla/websocket"
)

func listen(t *testing.T, serve func(Conn)) string {
	listener, err := Listen(Loopback, serve)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(listener.Close)
	return listener.URL
}

func dial(t *testing.T, serve func(Conn)) Conn {
	conn, err := Dial(t.Context(), listen(t, serve))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close(nil) })
	return conn
}

func TestOnlyPagesOfThisMachineConnect(t *testing.T) {
	url := listen(t, func(conn Conn) { conn.Close(nil) })
	for origin, admitted := range map[string]bool{
		"": true, "http://localhost:3000": true, "http://[::1]": true, "https://example.com": false, "null": false, "%": false,
	} {
		ws, _, err := websocket.DefaultDialer.Dial(url, http.Header{"Origin": {origin}, "Host": {"example.com"}})
		if err == nil {
			_ = ws.Close()
		}
		if (err == nil) != admitted {
			t.Errorf("origin %q: %v", origin, err)
		}
	}
}

func TestFrameLimit(t *testing.T) {
	reads := make(chan error, 2)
	conn := dial(t, func(conn Conn) {
		defer conn.Close(nil)
		for range cap(reads) {
			_, err := conn.Read()
			reads <- err
		}
	})
	_ = conn.Write(make([]byte, maxClientFrameBytes))
	_ = conn.Write(make([]byte, maxClientFrameBytes+1)) // may be cut short
	if first, second := <-reads, <-reads; first != nil || !errors.Is(second, ErrHugeFrame) {
		t.Errorf("got %v at the limit and %v above it", first, second)
	}
}

func TestRefusalReachesThePeer(t *testing.T) {
	_, err := dial(t, func(conn Conn) { conn.Close(errors.New("not today")) }).Read()
	if refusal := Refusal(err); refusal == nil || refusal.Error() != "not today" {
		t.Errorf("got %v", err)
	}
	_, err = dial(t, func(conn Conn) { conn.Close(nil) }).Read()
	if err == nil || Refusal(err) != nil {
		t.Errorf("a normal close gave %v", err)
	}
}
