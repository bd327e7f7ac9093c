//! Single keys from the terminal, which is put back as it was however the program ends.

use std::io::{self, Write};

use console::{Key, Term};
use costlit_shell::cleanup::{OnSignal, on_signal};
use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Accept,
    AcceptAlike,
    Reject,
    Skip,
    Undo,
    Quit,
    Help,
}

pub(super) struct Keyboard {
    before: Termios,
    _on_signal: OnSignal,
}

impl Keyboard {
    /// Keys that are pressed from now on do not show, and Ctrl-C is one of them.
    pub(super) fn open() -> io::Result<Self> {
        let before = tcgetattr(io::stdin())?;
        let mut quiet = before.clone();
        quiet.local_modes -= LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
        let copy = before.clone();
        let keyboard = Self {
            before,
            _on_signal: on_signal(move || restore(&copy)),
        };
        tcsetattr(io::stdin(), OptionalActions::Now, &quiet)?;
        Ok(keyboard)
    }

    /// Waits for a key that means something. A terminal that has gone away means to quit.
    pub(super) fn answer(&self) -> Answer {
        // The question has no line ending.
        let _ = io::stdout().flush();
        loop {
            return match Term::stdout().read_key_raw() {
                Ok(Key::Char('a' | 'y')) => Answer::Accept,
                Ok(Key::Char('A')) => Answer::AcceptAlike,
                Ok(Key::Char('r' | 'n')) => Answer::Reject,
                Ok(Key::Char('s' | ' ')) => Answer::Skip,
                Ok(Key::Char('u')) => Answer::Undo,
                Ok(Key::Char('?' | 'h')) => Answer::Help,
                Ok(Key::Char('q' | '\u{4}') | Key::CtrlC) | Err(_) => Answer::Quit,
                Ok(_) => continue,
            };
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        restore(&self.before);
    }
}

fn restore(modes: &Termios) {
    // A terminal that has gone away needs nothing.
    let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
}
