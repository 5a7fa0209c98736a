//! The example does what it says.

use caique_core::glam::Vec3;

#[allow(dead_code, reason = "its `main` is only compiled")]
#[path = "../../examples/server.rs"]
mod server;

use server::{Order, Server};

#[test]
fn a_player_of_the_server_takes_the_coins_in_her_way() {
    let (client, orders) = std::sync::mpsc::channel();
    let mut server = Server::new(orders);
    client.send(Order::Join("Ana")).unwrap();
    client.send(Order::Walk("Ana", Vec3::X * 4.0)).unwrap();
    let tick = |tick| server.tick().unwrap().into_iter().map(move |news| format!("{tick}: {news}"));
    // She walks 0.2 in a tick, and touches a coin at 0.75 from its middle.
    assert_eq!(
        (1..=20).flat_map(tick).collect::<Vec<_>>(),
        ["7: Ana took a coin, and left 2", "17: Ana took a coin, and left 1"]
    );
}
