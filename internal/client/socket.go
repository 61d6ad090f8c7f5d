package client

import (
	"errors"
	"net"
	"os"
	"time"
)

// backlogPatience is how long to look for more after a read that filled the buffer exactly.
const backlogPatience = time.Millisecond

// socket lies under the websocket, which reads from it only when it has run out of buffered
// frames. That is the moment at which the session has caught up, so answering there answers only
// the newest tick, with no second goroutine and no extra system call.
type socket struct {
	net.Conn
	caughtUp func()
	backlog  bool // the last read filled its buffer, so more is probably waiting
}

func (s *socket) Read(buffer []byte) (n int, err error) {
	if s.backlog {
		_ = s.SetReadDeadline(time.Now().Add(backlogPatience)) // fails only if Read will
		n, err = s.Conn.Read(buffer)
		_ = s.SetReadDeadline(time.Time{})
	}
	if !s.backlog || errors.Is(err, os.ErrDeadlineExceeded) {
		s.caughtUp()
		n, err = s.Conn.Read(buffer)
	}
	s.backlog = n == len(buffer)
	return n, err
}
