//! The limits that take too long, or too many clients, to reach through sockets.

use serde_json::{Value, json};

use super::*;
use crate::games::Side;
use crate::limits;
use crate::refusal::Code;
use crate::store::FILE_NAME;

const MOMENT: Duration = Duration::from_secs(1);

/// A hub whose time the test sets.
struct Club {
    hub: Hub,
    folder: tempfile::TempDir,
    last_link: LinkId,
}

impl Club {
    fn new() -> Club {
        let folder = tempfile::tempdir().unwrap();
        let (store, pool) =
            (Store::open(folder.path()).unwrap(), Pool::new(Default::default(), None).unwrap());
        let hub = Hub::new(store, Arc::new(pool), mpsc::channel().0).unwrap();
        hub.store.begin().unwrap();
        Club { hub, folder, last_link: 0 }
    }

    fn ask(&mut self, link: LinkId, request: Value) -> std::result::Result<(), Code> {
        let request = serde_json::from_value(request).unwrap();
        self.hub.carry_out(link, request).map_err(|refusal| refusal.code)
    }

    /// `key` is `name` or `token`.
    fn arrive(&mut self, key: &str, value: &str) -> std::result::Result<LinkId, Code> {
        self.last_link += 1;
        let (link, sender) = (self.last_link, tokio::sync::mpsc::unbounded_channel().0);
        self.hub.links.open(link, Outlet { sender, backlog: Arc::default() });
        self.ask(link, json!({"type": "hello", key: value, "lobby": false})).map(|()| link)
    }

    fn create(&mut self, link: LinkId) -> std::result::Result<(), Code> {
        self.ask(link, json!({"type": "create", "setup": {"game": "xiangqi"}, "side": "first"}))
    }

    /// Ann has moved against Bo in room 1, and both have been gone for too long.
    fn with_a_game_put_aside() -> Club {
        let mut club = Club::new();
        let [ann, bo] = ["Ann", "Bo"].map(|name| club.arrive("name", name).unwrap());
        club.create(ann).unwrap();
        club.ask(bo, json!({"type": "join", "room": 1})).unwrap();
        club.ask(ann, json!({"type": "move", "move": "h2e2"})).unwrap();
        // Or Bo would lose on time first.
        club.hub
            .rooms
            .get_mut(&1)
            .unwrap()
            .game
            .clock
            .as_mut()
            .unwrap()
            .add(Side::Second, limits::ABSENCE);
        [ann, bo].into_iter().for_each(|link| club.hub.disconnect(link));
        club.wait(limits::ABSENCE + MOMENT);
        assert!(club.hub.rooms.is_empty());
        club
    }

    fn wait(&mut self, time: Duration) {
        self.hub.now += time;
        self.hub.watch_clocks().unwrap();
        self.hub.forget_absent().unwrap();
    }

    fn with_database<T>(
        &self,
        work: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T>,
    ) -> T {
        self.hub.store.commit().unwrap();
        let result = work(&rusqlite::Connection::open(self.folder.path().join(FILE_NAME)).unwrap());
        self.hub.store.begin().unwrap();
        result.unwrap()
    }
}

#[test]
fn a_name_and_a_room_are_kept_through_a_short_absence() {
    let mut club = Club::new();
    let ann = club.arrive("name", "Ann").unwrap();
    club.create(ann).unwrap();
    club.hub.disconnect(ann);
    club.wait(limits::ABSENCE - MOMENT);
    assert_eq!((club.arrive("name", "Ann"), club.hub.rooms.len()), (Err(Code::NameTaken), 1));
    club.wait(2 * MOMENT);
    assert!(club.arrive("name", "Ann").is_ok() && club.hub.rooms.is_empty());
}

#[test]
fn an_unfinished_game_holds_its_names_for_a_day() {
    let mut club = Club::with_a_game_put_aside();
    let age = |club: &Club, time: Duration| {
        let seconds = time.as_secs() as i64;
        club.with_database(|database| {
            database.execute("UPDATE games SET updated = updated - ?", [seconds])
        });
    };
    age(&club, limits::NAME_HOLD - 600 * MOMENT);
    assert_eq!(club.arrive("name", "Bo"), Err(Code::NameTaken));
    age(&club, 601 * MOMENT);
    assert!(club.arrive("name", "Bo").is_ok());
}

#[test]
fn no_clock_of_a_resumed_game_runs_until_both_players_are_back() {
    let mut club = Club::with_a_game_put_aside();
    let come_back = |club: &mut Club, name: &str| {
        let token: String = club.with_database(|database| {
            database.query_row("SELECT token FROM users WHERE name = ?", [name], |row| row.get(0))
        });
        club.arrive("token", &token).unwrap()
    };
    let running = |club: &Club| club.hub.rooms[&1].game.clocks(club.hub.now).unwrap().running;
    let ann = come_back(&mut club, "Ann");
    club.wait(limits::NAME_HOLD);
    assert_eq!(running(&club), None);
    club.hub.disconnect(ann);
    come_back(&mut club, "Bo");
    assert_eq!(running(&club), None);
    come_back(&mut club, "Ann");
    assert_eq!(running(&club), Some(Side::Second));
}

#[test]
fn the_whole_lobby_is_up_to_date_and_shares_what_has_not_changed() {
    let mut club = Club::new();
    for number in 0..400 {
        let link = club.arrive("name", &format!("player{number}")).unwrap();
        club.create(link).unwrap();
    }
    let before = club.hub.whole_lobby();
    club.ask(1, json!({"type": "rename", "name": "Ann"})).unwrap();
    club.ask(200, json!({"type": "leave"})).unwrap();
    club.hub.disconnect(400);
    let after = club.hub.whole_lobby();

    let lobby: Value = serde_json::from_slice(&after.pieces().concat()).unwrap();
    assert_eq!(["users", "rooms"].map(|list| lobby[list].as_array().unwrap().len()), [399; 2]);
    assert_eq!(lobby["users"][0], json!({"id": 1, "name": "Ann", "room": 1}));
    assert_eq!(lobby["users"][199]["room"], Value::Null);
    assert_eq!(lobby["rooms"][0], json!(club.hub.rooms[&1].summary()));
    let old: Vec<_> = before.pieces().iter().map(|piece| piece.as_ptr()).collect();
    let new = after.pieces().iter().filter(|piece| !old.contains(&piece.as_ptr()));
    assert!(new.map(|piece| piece.len()).sum::<usize>() < after.len() / 8);
}

#[test]
fn a_full_server_refuses_rooms_and_users_until_someone_has_left() {
    let mut club = Club::new();
    for number in 0..limits::USERS {
        let link = club.arrive("name", &format!("player{number}")).unwrap();
        let expected = if number < limits::ROOMS { Ok(()) } else { Err(Code::ServerFull) };
        assert_eq!(club.create(link), expected);
    }
    assert_eq!(club.arrive("name", "Ann"), Err(Code::ServerFull));
    club.hub.disconnect(1);
    club.wait(limits::ABSENCE + MOMENT);
    let ann = club.arrive("name", "Ann").unwrap();
    assert_eq!(club.create(ann), Ok(()));
}
