// Characters that wander through a level, each a btKinematicCharacterController.
#include "wander.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <vector>

namespace
{

constexpr float radius = 0.35F, height = 1.7F, lowest = -20;

struct point {
    float x, y, z;
};

struct character {
    btVector3 spawn; // of the capsule's centre
    btPairCachingGhostObject *ghost;
    btKinematicCharacterController *controller;
};

// What is made with new lasts as long as the process.
btCollisionWorld *world;
std::vector<character> characters;
std::vector<wanderer> crowd;

btVector3 vector_of(point p)
{
    return {p.x, p.y, p.z};
}

void add_level(const char *path)
{
    size_t count = 0;
    const auto *corners = static_cast<const point *>(read_items(path, sizeof(point), &count));
    auto *mesh = new btTriangleMesh;
    for (size_t i = 0; i + 2 < count; i += 3) {
        mesh->addTriangle(vector_of(corners[i]), vector_of(corners[i + 1]),
                          vector_of(corners[i + 2]));
    }
    auto *level = new btCollisionObject;
    level->setCollisionShape(new btBvhTriangleMeshShape(mesh, true));
    world->addCollisionObject(level, btBroadphaseProxy::StaticFilter,
                              btBroadphaseProxy::CharacterFilter);
}

// Like Trefoil's, they meet the level and not each other.
void add_character(point feet, btConvexShape *capsule)
{
    const btVector3 up(0, 1, 0), spawn = vector_of(feet) + up * (height / 2 + 0.05F);
    auto *ghost = new btPairCachingGhostObject;
    ghost->setCollisionShape(capsule);
    ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    auto *controller = new btKinematicCharacterController(ghost, capsule, 0.3F, up);
    controller->setGravity(up * -9.8F);
    controller->setMaxSlope(btRadians(45));
    controller->warp(spawn); // which also stands the capsule upright again
    world->addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter,
                              btBroadphaseProxy::StaticFilter);
    characters.push_back({spawn, ghost, controller});
}

// The controllers are called alone, without the rest of a dynamics world's step.
void step(uint32_t number)
{
    for (uint32_t i = 0; i < characters.size(); i++) {
        const character &one = characters[i];
        float yaw = wander_yaw(i, number);
        one.controller->setWalkDirection(btVector3(sinf(yaw), 0, cosf(yaw)) * WANDER_SPEED /
                                         WANDER_RATE);
        one.controller->updateAction(world, 1.0F / WANDER_RATE);
        if (one.ghost->getWorldTransform().getOrigin().y() < lowest) {
            one.controller->reset(world);
            one.controller->warp(one.spawn);
        }
    }
}

void settle()
{
    for (size_t i = 0; i < characters.size(); i++) {
        const btVector3 &centre = characters[i].ghost->getWorldTransform().getOrigin();
        wanderer_note(&crowd[i], centre.x(), centre.y() - height / 2, centre.z(),
                      characters[i].controller->onGround());
    }
}

void answer()
{
    put_wanderers(crowd.data(), crowd.size());
}

} // namespace

int main(int argc, char **argv)
{
    expect_arguments(argc, 2, "character TRIANGLES SPAWNS");
    auto *configuration = new btDefaultCollisionConfiguration;
    world = new btCollisionWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                 configuration);
    world->getPairCache()->setInternalGhostPairCallback(new btGhostPairCallback);
    add_level(argv[1]);
    size_t count = 0;
    const auto *spawns = static_cast<const point *>(read_items(argv[2], sizeof(point), &count));
    auto *capsule = new btCapsuleShape(radius, height - 2 * radius);
    for (size_t i = 0; i < count; i++) {
        add_character(spawns[i], capsule);
    }
    crowd.resize(count);
    return serve({step, settle, answer});
}
