//! Assets that are made or changed by code.

use caique_core::glam::{Vec2, Vec3, Vec4};
use caique_core::{Assets, Color, Filter, Image, JointWeights, Mesh, Severity, Submesh, Topology};

use crate::pictures::flag_png;
use crate::project::{Project, facing, triangles};

fn dot(value: u8) -> Image {
    Image::filled(1, 1, [value; 4]).unwrap()
}

fn managers() -> [Assets; 2] {
    [Assets::default(), Project::empty().assets]
}

fn built_in(name: &str) -> Mesh {
    Mesh::clone(&Project::empty().load(name))
}

#[test]
fn a_replacement_reaches_every_handle_and_subscriber_and_frees_the_old_version() {
    for assets in managers() {
        let (handle, subscribers) = (assets.add(dot(1)), [(); 2].map(|()| assets.manager().subscribe()));
        let (other, old) = (handle.clone(), std::sync::Arc::downgrade(&assets.load(&handle).unwrap()));
        assets.replace(&handle, dot(2)).unwrap();
        assets.edit(&handle, |image| image.rgba_mut()[0] += 1).unwrap();
        assert_eq!(assets.load(&other).unwrap().rgba(), [3, 2, 2, 2]);
        for subscriber in subscribers {
            assert_eq!(subscriber.try_iter().collect::<Vec<_>>(), [handle.key().id(); 2]);
        }
        assert_eq!((old.strong_count(), assets.manager().loaded_count()), (0, 1));
        drop((handle, other));
        assets.manager().maintain();
        assert_eq!(assets.manager().loaded_count(), 0);
    }
}

#[test]
fn the_handle_of_another_manager_is_refused_though_its_number_is_in_use() {
    for (assets, other) in managers().into_iter().zip(managers()) {
        let (own, foreign) = (assets.add(dot(1)), other.add(dot(1)));
        assert_eq!(own.key().id(), foreign.key().id());
        assert!(assets.replace(&foreign, dot(2)).unwrap_err().to_string().contains("another asset manager"));
        assert_eq!(assets.copy(&own).unwrap(), dot(1));
    }
}

#[test]
fn a_file_that_is_on_its_way_or_damaged_is_replaced_until_it_is_unloaded() {
    let project = Project::new([("a.png", flag_png()), ("bad.png", "bad".into())]);
    let assets = &project.assets;
    for _ in 0..50 {
        let handle = assets.handle::<Image>("a.png");
        assets.poll(&handle);
        assets.replace(&handle, dot(7)).unwrap();
        assert_eq!((&*project.load::<Image>("a.png"), assets.manager().loaded_count()), (&dot(7), 1));
        drop(handle);
        assets.manager().maintain();
    }
    assert_eq!(project.load::<Image>("a.png").width(), 17);
    let bad = assets.handle("bad.png");
    assert!(assets.edit(&bad, |image| *image = dot(1)).is_err());
    project.assert_said(Severity::Error, &["bad.png"]);
    assets.replace(&bad, dot(7)).unwrap();
    assert_eq!(*project.data(&bad), dot(7));
}

#[test]
fn an_image_is_painted_from_its_top_left_and_its_texture_is_filtered_as_the_app_says() {
    let mut image = Image::from_fn(3, 2, |x, y| [x as u8, y as u8, 0, 255]).unwrap();
    for (x, y) in [(1, 0), (3, 0), (0, 2), (u32::MAX, u32::MAX)] {
        image.set_pixel(x, y, [9; 4]);
    }
    let firsts: Vec<_> = image.rgba().chunks(4).map(|pixel| [pixel[0], pixel[1]]).collect();
    assert_eq!(firsts, [[0, 0], [9, 9], [2, 0], [0, 1], [1, 1], [2, 1]]);
    assert!(Image::filled(0, 1, [0; 4]).is_err() && Image::from_fn(u32::MAX, 1, |_, _| [0; 4]).is_err());

    let assets = Assets::default();
    let mut settings = assets.manager().settings();
    settings.texture_filter = Filter::Nearest;
    assets.manager().set_settings(settings);
    let texture = assets.load(&assets.add_texture(image.clone())).unwrap();
    assert_eq!((texture.filter, assets.copy(&texture.image).unwrap()), (Filter::Nearest, image));
}

#[test]
fn generated_normals_are_smooth_where_an_index_is_shared_however_the_faces_are_cut_and_sized() {
    for size in [1e-30, 1.0, 1e30] {
        // Three walls meet at the origin. The floor is two triangles, and the last triangle has no area.
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(5.0, 0.0, 5.0), Vec3::ZERO];
        let indices = vec![0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 0, 5, 5];
        let mesh = Mesh::from_positions(corners.map(|corner| corner * size), indices).unwrap();
        assert!(mesh.vertices()[0].normal.abs_diff_eq(Vec3::ONE.normalize(), 1e-6));
        assert_eq!([4, 5].map(|vertex| mesh.vertices()[vertex].normal), [Vec3::Y; 2]);
    }
    assert!(Mesh::from_positions([Vec3::ZERO], vec![0, 0, 1]).is_err());
    let points =
        Mesh::from_topology(Topology::Points, built_in("builtin:quad").vertices().to_vec(), vec![0]).unwrap();
    assert!(points.to_flat_shaded().is_err() && points.to_smooth_shaded().is_err());
}

#[test]
fn smoothing_a_changed_copy_keeps_hard_edges_and_hides_seams() {
    let doubled = |name| built_in(name).map_vertices(|vertex| vertex.position *= 2.0).unwrap();
    for (name, tolerance) in [("builtin:cube", 1e-6), ("builtin:sphere", 0.02)] {
        let (old, new) = (doubled(name), doubled(name).to_smooth_shaded().unwrap());
        assert!(new.bounds().max.abs_diff_eq(Vec3::ONE, 1e-5));
        for (old, new) in triangles(&old).as_flattened().iter().zip(triangles(&new).as_flattened()) {
            assert!(new.normal.abs_diff_eq(old.normal, tolerance), "{old:?} became {new:?}");
        }
    }
    assert!(built_in("builtin:cube").map_vertices(|vertex| vertex.uv = Vec2::NAN).is_err());
}

#[test]
fn a_reshaped_mesh_keeps_its_submeshes_and_each_corner_its_colour_and_joints() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let joints = [0, 1, 2, 3].map(|joint| JointWeights::new([joint, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]));
    let mesh = Mesh::from_positions(corners, vec![0, 1, 2, 0, 2, 3])
        .and_then(|mesh| mesh.with_colors(corners.map(|at| Color::rgb(at.x, at.y, at.z)).into()))
        .and_then(|mesh| mesh.with_joint_weights(joints.into())?.with_tangents(vec![Vec4::ONE; 4]))
        .and_then(|mesh| mesh.with_submeshes(vec![Submesh::new(0..3, None), Submesh::new(3..6, None)]))
        .unwrap();
    assert_eq!(mesh.map_vertices(|_| {}).unwrap(), mesh);
    let flat = mesh.to_flat_shaded().unwrap();
    assert_eq!((flat.submeshes(), flat.tangents().len()), (mesh.submeshes(), 0));
    for (new, &old) in mesh.indices().iter().enumerate() {
        assert_eq!(
            (flat.colors()[new], flat.joint_weights()[new]),
            (mesh.colors()[old as usize], joints[old as usize])
        );
        assert_eq!(flat.vertices()[new].normal, facing(&triangles(&mesh)[new / 3]).normalize());
    }
}
