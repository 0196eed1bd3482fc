// Floats its object, whose origin is the middle of the hull, with the bow towards +z. With a
// Rigidbody, Unity moves it by Twinbit's forces, so it can collide. With none, Twinbit moves it.
using Twinbit;
using UnityEngine;

public class FloatingShip : MonoBehaviour
{
    public Sea sea;
    public Hull hull = Hull.Wigley;  // Or Box.
    public Vector3 size = new Vector3(4, 2, 12);
    public float draft = 1;
    public float speed = 4;
    [Range(-45, 45)] public float rudder;

    Ship ship;
    Rigidbody body;

    void Start()
    {
        body = GetComponent<Rigidbody>();
        ship = sea.Ocean.AddShip(new ShipSpec
        {
            Hull = hull, Size = size, Draft = draft, Speed = speed, Forecast = 0.1,
            Position = transform.position, Heading = transform.eulerAngles.y,
            AddedMass = body != null ? new double[6] : null,  // A Rigidbody has none.
        });
        Follow();
        if (body == null) return;

        ShipSummary summary = ship.GetSummary();
        body.position = transform.position;
        body.rotation = transform.rotation;
        body.mass = summary.Mass;
        body.centerOfMass = summary.CenterOfMass;
        body.inertiaTensor = summary.InertiaTensor;
        body.inertiaTensorRotation = Quaternion.identity;
        body.AddForce(ship.GetState().Velocity, ForceMode.VelocityChange);
    }

    void FixedUpdate()
    {
        ship.SetSpeed(speed);
        ship.SetRudder(rudder);
        if (body == null) return;

        var state = new ShipState
        {
            Position = body.worldCenterOfMass, Rotation = body.rotation,
            Velocity = body.GetPointVelocity(body.worldCenterOfMass), AngularVelocity = body.angularVelocity,
        };
        ship.SetState(state);  // So that the wake starts where the body is.
        Load load = ship.GetForces(state, sea.Ocean.Time).Total;
        body.AddForce(load.Force);
        body.AddTorque(load.Torque);
    }

    void Update()
    {
        if (body == null) Follow();
    }

    void Follow() => transform.SetPositionAndRotation(ship.GetLocalToWorld().MultiplyPoint3x4(Vector3.zero), ship.GetState().Rotation);
}
