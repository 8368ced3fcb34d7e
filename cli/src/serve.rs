//! `qipan serve`.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::Context;
use qipan_server::{Config, Server};

use crate::xiangqi::book::ForPlay;
use crate::xiangqi::library::Library;
use crate::xiangqi::tables::Folders;

const EXAMPLES: &str = "\
Examples:
  qipan serve
  qipan serve --host 0.0.0.0 --data club    # for everyone on the network
  qipan serve --library games/              # with games to explore";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The address to listen on; 0.0.0.0 opens the server to the network
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port, or 0 for any free one
    #[arg(long, default_value_t = 8090)]
    port: u16,
    /// The folder for the games [default: qipan in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Another name that browsers may reach the server by
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    #[command(flatten)]
    library: Library,
    #[command(flatten)]
    book: ForPlay,
    #[command(flatten)]
    tables: Folders,
}

pub fn run(options: Options, out: &mut impl Write) -> anyhow::Result<()> {
    let data = options.data.or_else(|| Some(dirs::data_dir()?.join("qipan")));
    let data = data.context("this account has no data folder; give one with --data")?;
    let config =
        Config::new(&data).host(options.host).port(options.port).tables(options.tables.open()?);
    let config = config.book(options.book.open()?);
    let config = options.library.open()?.into_iter().fold(config, Config::library);
    let server = Server::bind(options.allow_host.into_iter().fold(config, Config::allow_host))?;

    let address = server.local_addr();
    let is_everywhere = address.ip().is_unspecified();
    let local = match address {
        SocketAddr::V4(_) if is_everywhere => (Ipv4Addr::LOCALHOST, address.port()).into(),
        SocketAddr::V6(_) if is_everywhere => {
            (std::net::Ipv6Addr::LOCALHOST, address.port()).into()
        }
        _ => address,
    };
    let mut greeting = format!("http://{local}/\n");
    if is_everywhere {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        for ip in
            interfaces.iter().map(|found| found.ip()).filter(|ip| ip.is_ipv4() && !ip.is_loopback())
        {
            greeting += &format!("On the network: http://{ip}:{}/\n", address.port());
        }
    }
    if !address.ip().is_loopback() {
        greeting += "Anyone who can reach this machine can play: names carry no password.\n";
    }
    greeting += &format!("Games are kept in {}. Ctrl-C stops the server.\n", data.display());
    // A script that reads only the URL still wants its server.
    let _ = out.write_all(greeting.as_bytes()).and_then(|()| out.flush());
    Ok(server.run()?)
}
