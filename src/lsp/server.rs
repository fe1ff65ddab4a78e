//! The main loop: reads the editor's messages and hands each to its handler.

use std::io::{self, BufRead, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::PublishDiagnostics;
use lsp_types::request::{self, Request as Method};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams, Uri,
};
use rustc_hash::FxHashMap;
use serde_json::{Value, from_value, json, to_value};

use super::background::Background;
use super::client::{Client, notification};
use super::document::Document;
use super::{Config, completion, edits, hover, navigation};

/// Serves one editor until it says `exit` or goes away. It is an error if it did not ask to shut down first.
pub fn serve(
    config: Config,
    input: &mut impl BufRead,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let client = Client::new(output);
    let mut server = Server {
        background: Background::start(&client),
        client,
        config,
        stage: Stage::Starting,
        has_hierarchical_outline: false,
        documents: FxHashMap::default(),
    };
    loop {
        match Message::read(input) {
            Ok(Some(Message::Request(request))) => server.respond(request),
            Ok(Some(Message::Notification(note))) if note.method != "exit" => server.take_note(note),
            Ok(Some(Message::Response(_))) => {}
            Ok(_) if server.stage == Stage::ShutDown => return Ok(()),
            Ok(_) => return Err(io::Error::other("the editor left without a `shutdown` request")),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                server.client.warn("rbison ignores a message that does not follow the protocol".to_owned());
            }
            Err(error) => return Err(error),
        }
    }
}

struct Server {
    client: Client,
    background: Background,
    config: Config,
    stage: Stage,
    has_hierarchical_outline: bool,
    documents: FxHashMap<String, Arc<Document>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

struct Refusal(ErrorCode, String);

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(ErrorCode::RequestFailed, reason)
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, error.to_string())
    }
}

impl Server {
    fn respond(&mut self, Request { id, method, params }: Request) {
        let refuse = |code, reason: &str| Err(Refusal(code, reason.to_owned()));
        let answer = match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => Ok(self.initialize(&params)),
            (Stage::Starting, _) => refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
            (Stage::Running, "initialize") => refuse(ErrorCode::InvalidRequest, "the server is initialised"),
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.documents.drain().for_each(|(_, document)| document.retire());
                Ok(Value::Null)
            }
            (Stage::Running, _) => catch_unwind(AssertUnwindSafe(|| self.answer(&method, &params)))
                .unwrap_or_else(|_| refuse(ErrorCode::InternalError, "rbison failed: see the server's log")),
        };
        self.client.send(match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(Refusal(code, reason)) => Response::new_err(id, code as i32, reason),
        });
    }

    fn initialize(&mut self, params: &Value) -> Value {
        const INCREMENTAL: u8 = 2;
        self.stage = Stage::Running;
        self.config
            .apply(&params["initializationOptions"])
            .into_iter()
            .for_each(|fault| self.client.warn(fault));
        let outline = &params["capabilities"]["textDocument"]["documentSymbol"];
        self.has_hierarchical_outline = outline["hierarchicalDocumentSymbolSupport"] == true;
        json!({
            "serverInfo": {"name": "rbison", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {"openClose": true, "change": INCREMENTAL},
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
                "completionProvider": {"triggerCharacters": ["%", "$", "@"]},
                "declarationProvider": true,
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentHighlightProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": {"prepareProvider": true},
            },
        })
    }

    fn answer(&self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let document = || self.document(&from_value(params["textDocument"]["uri"].clone())?);
        let offset = || Ok::<_, Refusal>(document()?.lines.offset(from_value(params["position"].clone())?));
        let answer = match method {
            request::GotoDefinition::METHOD => to_value(navigation::definition(document()?, offset()?)),
            request::GotoDeclaration::METHOD => to_value(navigation::declaration(document()?, offset()?)),
            request::References::METHOD => {
                let with_declarations = params["context"]["includeDeclaration"] == true;
                to_value(navigation::references(document()?, offset()?, with_declarations))
            }
            request::DocumentHighlightRequest::METHOD => {
                to_value(navigation::highlights(document()?, offset()?))
            }
            request::DocumentSymbolRequest::METHOD => {
                to_value(navigation::outline(document()?, self.has_hierarchical_outline))
            }
            request::HoverRequest::METHOD => to_value(hover::hover(document()?, offset()?)),
            request::Completion::METHOD => to_value(completion::complete(document()?, offset()?)),
            request::PrepareRenameRequest::METHOD => to_value(edits::prepare_rename(document()?, offset()?)?),
            request::Rename::METHOD => {
                let name: String = from_value(params["newName"].clone())?;
                to_value(edits::rename(document()?, offset()?, &name)?)
            }
            request::CodeActionRequest::METHOD => {
                to_value(edits::quick_fixes(document()?, &from_value(params.clone())?))
            }
            request::Formatting::METHOD => to_value(edits::format(document()?)?),
            _ => {
                return Err(Refusal(ErrorCode::MethodNotFound, format!("rbison does not answer `{method}`")));
            }
        };
        Ok(answer?)
    }

    fn document(&self, uri: &Uri) -> Result<&Document, Refusal> {
        let open = self.documents.get(uri.as_str()).map(Arc::as_ref);
        open.ok_or_else(|| Refusal(ErrorCode::InvalidParams, format!("{} is not open", uri.as_str())))
    }

    fn take_note(&mut self, Notification { method, params }: Notification) {
        if self.stage == Stage::Running
            && let Err(Refusal(_, reason)) = self.synchronize(&method, params)
        {
            self.client.warn(format!("rbison ignores `{method}`: {reason}"));
        }
    }

    fn synchronize(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        match method {
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: opened } = from_value(params)?;
                self.store(opened.uri, opened.version, opened.text);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document: changed, content_changes } =
                    from_value(params)?;
                let text = self.document(&changed.uri)?.text_after(content_changes);
                self.store(changed.uri, changed.version, text);
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document: closed } = from_value(params)?;
                self.documents.remove(closed.uri.as_str()).inspect(|document| document.retire());
                let nothing = PublishDiagnosticsParams::new(closed.uri, Vec::new(), None);
                self.client.send(notification::<PublishDiagnostics>(nothing));
            }
            _ => {}
        }
        Ok(())
    }

    fn store(&mut self, uri: Uri, version: i32, text: String) {
        let document = Arc::new(Document::new(uri, version, text, self.config));
        let old = self.documents.insert(document.uri.as_str().to_owned(), Arc::clone(&document));
        old.inspect(|old| old.retire());
        self.background.analyse(&document);
    }
}
