//! The way to the editor, which all threads share.

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use lsp_server::{Message, Notification};
use lsp_types::notification::{Notification as Method, ShowMessage};
use lsp_types::{MessageType, ShowMessageParams};

#[derive(Clone)]
pub struct Client(Arc<Mutex<dyn Write + Send>>);

impl Client {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(output)))
    }

    pub fn send(&self, message: impl Into<Message>) {
        self.send_if(message, || true);
    }

    /// Nothing else is sent between the test and the message.
    pub fn send_if(&self, message: impl Into<Message>, is_wanted: impl FnOnce() -> bool) {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if is_wanted() {
            // An editor that has gone closes the input too, which ends the server.
            let _ = message.into().write(&mut &mut *output);
        }
    }

    pub fn warn(&self, message: String) {
        self.send(notification::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message }));
    }
}

pub fn notification<N: Method>(params: N::Params) -> Notification {
    Notification::new(N::METHOD.to_owned(), params)
}
