//! The ECS in a server's loop, with no window, no files and no app.
//!
//! `cargo run -p caique-ecs --example server`

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use caique_core::glam::Vec3;
use caique_core::{Entity, Event, Result, Transform};
use caique_ecs::{Collider, Logic, Velocity, World};

const TICK: Duration = Duration::from_millis(50);

/// What a client asks for. A real server would read these from its sockets.
pub(crate) enum Order {
    Join(&'static str),
    Walk(&'static str, Vec3),
}

struct Coin;

struct Grass(f32);

pub(crate) struct Server {
    world: World,
    orders: Receiver<Order>,
}

impl Server {
    pub(crate) fn new(orders: Receiver<Order>) -> Self {
        let mut world = World::new();
        for place in [Vec3::X * 2.0, Vec3::X * 4.0, Vec3::Z * 3.0] {
            world.spawn((Coin, Transform::at(place), Collider::sphere(0.25)));
        }
        // However much grass there is, it takes only what is left of the allowance.
        for tuft in world.spawn_batch((0..10_000).map(|_| (Grass(0.0),))) {
            world.add_logic(Logic::on(tuft, "grow", |world, tuft, dt| {
                world.need_mut::<Grass>(tuft)?.0 += dt;
                Ok(())
            }));
        }
        Self { world, orders }
    }

    /// Moves the world on, and returns the news for the clients.
    pub(crate) fn tick(&mut self) -> Result<Vec<String>> {
        let world = &mut self.world;
        for order in self.orders.try_iter() {
            match order {
                Order::Join(name) => {
                    let player =
                        world.spawn((Transform::IDENTITY, Velocity::default(), Collider::sphere(0.5)));
                    world.set_tag(player, name);
                }
                Order::Walk(name, velocity) => {
                    let player = world.tagged(name).next().ok_or("no such player has joined")?;
                    world.need_mut::<Velocity>(player)?.linear = velocity;
                }
            }
        }

        world.update(TICK.as_secs_f32(), TICK / 2);

        let touches = world.events().filter_map(|(_, event)| match event {
            Event::CollisionEntered(contact) => Some((contact.entity, contact.other)),
            _ => None,
        });
        let mut news = Vec::new();
        for (player, coin) in touches.collect::<Vec<(Entity, Entity)>>() {
            if let Some(name) = world.tag(player).filter(|_| world.has::<Coin>(coin)) {
                news.push(format!("{name} took a coin, and left {}", world.read::<&Coin>().count() - 1));
                world.despawn(coin);
            }
        }
        Ok(news)
    }
}

fn main() -> Result {
    let (client, orders) = channel();
    std::thread::spawn(move || {
        for order in [Order::Join("Ana"), Order::Walk("Ana", Vec3::X * 5.0)] {
            _ = client.send(order);
        }
    });

    let (mut server, start) = (Server::new(orders), Instant::now());
    for tick in 1..=40 {
        for news in server.tick()? {
            println!("tick {tick}: {news}");
        }
        std::thread::sleep((TICK * tick).saturating_sub(start.elapsed()));
    }
    Ok(())
}
