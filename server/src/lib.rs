//! A place to play xiangqi, gomoku, tic-tac-toe and Nim in the browser, against the engine or each
//! other. The page is part of the crate, and games are kept in SQLite. `qipan serve` runs it.
//!
//! ```no_run
//! use qipan_server::{Config, Server};
//!
//! let server = Server::bind(Config::new("games").port(0))?;
//! println!("http://{}/", server.local_addr());
//! server.run()?;
//! # Ok::<(), qipan_server::Error>(())
//! ```

mod analysis;
mod archive;
mod clock;
mod encoded;
mod error;
mod games;
mod http;
mod hub;
mod limits;
mod pool;
mod records;
mod reference;
mod refusal;
mod store;
mod studies;
mod text;
#[cfg(test)]
mod typescript;
mod wire;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use qipan::xiangqi::book::Book;
use qipan::xiangqi::explorer::Explorer;
use qipan::xiangqi::tables::Tables;

use crate::archive::Archive;
pub use crate::error::Error;
use crate::http::{App, Hosts};
use crate::hub::{Event, Hub};
use crate::pool::Pool;
use crate::reference::{Club, Reference};
use crate::store::Store;

/// Where a [`Server`] listens and keeps its games.
#[derive(Clone, Debug)]
pub struct Config {
    data: PathBuf,
    host: String,
    port: u16,
    other_names: Vec<String>,
    tables: Tables,
    book: Option<Book>,
    library: Option<Explorer>,
}

impl Config {
    /// Port 8090 on loopback, with the database in the folder `data`, which is made if need be.
    pub fn new(data: impl Into<PathBuf>) -> Config {
        Config {
            data: data.into(),
            host: "127.0.0.1".into(),
            port: 8090,
            other_names: Vec::new(),
            tables: Tables::default(),
            book: Some(Book::built_in()),
            library: None,
        }
    }

    /// The address or name to listen on. `0.0.0.0` is every IPv4 address of the machine.
    pub fn host(self, host: impl Into<String>) -> Config {
        Config { host: host.into(), ..self }
    }

    /// The port, or 0 for any free one.
    pub fn port(self, port: u16) -> Config {
        Config { port, ..self }
    }

    /// The endgame tables for xiangqi analysis and for play at the full level.
    pub fn tables(self, tables: Tables) -> Config {
        Config { tables, ..self }
    }

    /// The xiangqi book that the engine plays from and the analysis board shows, in place of the
    /// built-in one. With `None` the engine plays without, and the board shows the built-in one.
    pub fn book(self, book: Option<Book>) -> Config {
        Config { book, ..self }
    }

    /// A collection of xiangqi games to explore, besides those played here.
    pub fn library(self, library: Explorer) -> Config {
        Config { library: Some(library), ..self }
    }

    /// Answers to this name too, besides addresses, `localhost` and the machine's own name.
    pub fn allow_host(mut self, name: impl Into<String>) -> Config {
        self.other_names.push(name.into());
        self
    }
}

/// A server that has its port and its database, and is ready to [`run`](Server::run).
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: App,
    hub: Hub,
    events: mpsc::Receiver<Event>,
}

impl Server {
    /// Takes the port, and opens or creates the database.
    pub fn bind(config: Config) -> Result<Server, Error> {
        let Config { data, host, port, mut other_names, tables, book, library } = config;
        let refused = |source| Error::Listen { address: format!("{host}:{port}"), source };
        let listener = http::listen(&host, port).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;

        let store = Store::open(&data)?;
        let pool = Arc::new(Pool::new(tables.clone(), book.clone()).map_err(Error::Threads)?);
        let (inbox, events) = mpsc::channel();
        let hub = Hub::new(store, pool.clone(), inbox.clone());
        let hub = hub.map_err(|cause| Error::database(&data.join(store::FILE_NAME), cause))?;
        other_names.push(host);
        let club = Club::new(archive::reading_connection(&data)?, &data).into();
        let reference =
            Reference { book: book.unwrap_or_else(Book::built_in), tables, library, club };
        let app = App::new(inbox, pool, reference, Archive::open(&data)?, Hosts::new(other_names));
        Ok(Server { listener, address, app: app.map_err(Error::Threads)?, hub, events })
    }

    /// The address and port that it listens on.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends, which it may do at any moment without losing a move.
    ///
    /// It starts a runtime of its own, so async code calls it from a plain thread. On Unix it
    /// raises the process's soft limit on open files.
    pub fn run(self) -> Result<(), Error> {
        let Server { listener, app, hub, events, .. } = self;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .enable_all()
            .max_blocking_threads(4)
            .build();
        let runtime = runtime.map_err(Error::Threads)?;
        let (alive, ended) = tokio::sync::oneshot::channel::<()>();
        let referee = move || {
            let _alive = alive;
            hub.run(&events);
        };
        thread::Builder::new().name("hub".into()).spawn(referee).map_err(Error::Threads)?;
        runtime.block_on(async {
            tokio::select! {
                failure = http::serve(listener, app) => failure.map_err(Error::Threads),
                _ = ended => Err(Error::Stopped),
            }
        })
    }
}
