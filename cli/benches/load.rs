//! Starts `qipan serve`, fills it with games of xiangqi at a move a second each, and measures the
//! delay from sending a move until the opponent has it. The engine plays at full strength meanwhile.
//!
//! `cargo bench -p qipan-cli --bench load -- --clients 500`
//!
//! Every client hears of the lobby, as the page does.

#[path = "../tests/serve/process.rs"]
mod process;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

#[derive(Parser)]
struct Options {
    /// Two for each game
    #[arg(long, default_value_t = 500)]
    clients: u32,
    #[arg(long, default_value_t = 30)]
    seconds: u32,
    /// Have each client open a room and wait there, and measure only memory
    #[arg(long)]
    waiting: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

struct Client(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Client {
    async fn enter(address: &str, name: &str) -> Result<Client> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let mut client = Client(
            connect_async_with_config(format!("ws://{address}/ws"), Some(config), true).await?.0,
        );
        client.send(json!({"type": "hello", "name": name})).await?;
        client.next("room").await?;
        Ok(client)
    }

    async fn send(&mut self, request: Value) -> Result<()> {
        Ok(self.0.send(request.to_string().into()).await?)
    }

    /// Other notices are not even parsed, since the clients share the machine with the server.
    async fn next(&mut self, kind: &str) -> Result<Value> {
        let start = format!("{{\"type\":\"{kind}\"");
        loop {
            let text =
                self.0.next().await.context("the server closed the connection")??.into_text()?;
            ensure!(!text.starts_with("{\"type\":\"error\""), "{text}");
            if text.starts_with(&start) {
                return Ok(serde_json::from_str(&text)?);
            }
        }
    }

    /// Plays a move that `position` lists, picked by `seed`.
    async fn play(&mut self, position: &Value, seed: u32) -> Result<()> {
        let legal = position["board"]["legal"].as_array().context("no moves")?;
        let pick = (seed.wrapping_mul(2_654_435_761) >> 16) as usize % legal.len();
        self.send(json!({"type": "move", "move": legal[pick]})).await
    }
}

fn new_room(level: Option<u8>) -> Value {
    json!({"type": "create", "setup": {"game": "xiangqi"}, "clock": {"seconds": 3600}, "side": "first", "level": level})
}

async fn sit_down([host, guest]: &mut [Client; 2]) -> Result<Value> {
    host.send(new_room(None)).await?;
    let room = loop {
        let room = host.next("room").await?["room"].take();
        if room["stage"] == "waiting" {
            break room;
        }
    };
    guest.send(json!({"type": "join", "room": room["id"]})).await?;
    host.next("room").await?;
    Ok(room)
}

/// Returns the clients too, so that their leaving disturbs no game that is still being timed.
async fn table(
    mut players: [Client; 2],
    mut position: Value,
    mut start: tokio::sync::watch::Receiver<Option<Instant>>,
    (offset, moves): (Duration, u32),
) -> Result<(Vec<Duration>, [Client; 2])> {
    let [host, guest] = &mut players;
    // The news of later arrivals has to be read meanwhile.
    let start = tokio::select! {
        start = start.wait_for(Option::is_some) => start?.context("no start")?,
        failure = async { tokio::try_join!(host.next("none"), guest.next("none")) } => return Err(failure.unwrap_err()),
    };
    let mut delays = Vec::new();
    for second in 0..moves {
        sleep_until(start + offset + Duration::from_secs(second.into())).await;
        if !position["result"].is_null() {
            position = sit_down(&mut players).await?;
        }
        let (mover, sent) = (usize::from(position["turn"] == "second"), Instant::now());
        players[mover].play(&position, offset.subsec_micros() + second).await?;
        position = players[1 - mover].next("moved").await?;
        delays.push(sent.elapsed());
        players[mover].next("moved").await?;
    }
    Ok((delays, players))
}

async fn keep_the_engine_busy(mut client: Client) -> Result<()> {
    for seed in 0.. {
        client.send(new_room(Some(8))).await?;
        let mut position = Value::Null;
        while position.is_null() {
            position = client.next("room").await?["room"].take();
        }
        while position["result"].is_null() {
            if position["turn"] == "first" {
                client.play(&position, seed + position["ply"].as_u64().unwrap_or(0) as u32).await?;
            }
            position = client.next("moved").await?;
        }
    }
    Ok(())
}

/// Clients arrive fifty at a time, since the server may hold what each has yet to be sent.
async fn fill_the_lobby(server: &process::Server, clients: u32) -> Result<()> {
    let mut waiting = JoinSet::new();
    for crowd in (1..=clients).collect::<Vec<_>>().chunks(50) {
        let open_a_room = async |number| {
            let mut client = Client::enter(&server.address, &format!("host {number}")).await?;
            client.send(new_room(None)).await?;
            client.next("room").await?;
            anyhow::Ok(client)
        };
        for mut client in try_join_all(crowd.iter().copied().map(open_a_room)).await? {
            waiting.spawn(async move { client.next("none").await });
        }
        if let Some(ended) = waiting.try_join_next() {
            ended??;
        }
        if waiting.len() % 500 == 0 || waiting.len() == clients as usize {
            println!("{} clients with a room each", waiting.len());
            print_peak_memory(server);
        }
    }
    Ok(())
}

/// Only Linux tells.
fn print_peak_memory(server: &process::Server) {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id()))
        .unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok()
    });
    if let Some(kib) = peak {
        println!("the server's peak memory: {} MiB", kib / 1024);
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    let games = options.clients / 2;
    ensure!(games > 0 && options.seconds > 0, "there is nothing to measure");
    // Not in the system's folder for temporary files, which is often not on a disk.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let server = process::Server::start(process::command(data.path()));
    if options.waiting {
        return fill_the_lobby(&server, options.clients).await;
    }
    let enter = async |name: String| Client::enter(&server.address, &name).await;

    let (begin, start) = tokio::sync::watch::channel(None);
    let mut tables = JoinSet::new();
    for game in 0..games {
        let mut players =
            [enter(format!("host {game}")).await?, enter(format!("guest {game}")).await?];
        let position = sit_down(&mut players).await?;
        let pace = (Duration::from_secs(1) * game / games, options.seconds);
        tables.spawn(table(players, position, start.clone(), pace));
    }
    let engine_game = tokio::spawn(keep_the_engine_busy(enter("challenger".into()).await?));
    tokio::time::sleep(Duration::from_secs(2)).await;
    begin.send(Some(Instant::now()))?;
    let finished = tables.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    if engine_game.is_finished() {
        engine_game.await?.context("the engine's game stopped")?;
    }

    let mut delays: Vec<_> = finished.iter().flat_map(|(delays, _)| delays).collect();
    delays.sort();
    let at = |percent: usize| delays[(delays.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    println!("{} clients, {} moves", 2 * games, delays.len());
    println!(
        "delay: median {:.1} ms, 99th percentile {:.1} ms, longest {:.1} ms",
        at(50),
        at(99),
        at(100)
    );
    print_peak_memory(&server);
    Ok(())
}
