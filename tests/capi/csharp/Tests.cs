// tests.exe SUITE: runs each public method of that class.
using System;
using System.Reflection;
using UnityEngine;

static class Tests
{
    public static readonly Vector3 Right = new Vector3(1, 0, 0), Up = new Vector3(0, 1, 0), Forward = new Vector3(0, 0, 1);

    public static void Expect(bool holds, object found)
    {
        if (!holds) throw new Exception($"Found {found}.");
    }

    public static void ExpectNear(double found, double expected, double tolerance) =>
        Expect(Math.Abs(found - expected) <= tolerance, $"{found}, not {expected}");

    public static void ExpectNear(Vector3 found, Vector3 expected, double tolerance) =>
        Expect((found - expected).magnitude <= tolerance, $"{found}, not {expected}");

    public static T Thrown<T>(Action call) where T : Exception
    {
        try { call(); } catch (T error) { return error; }
        throw new Exception($"No {typeof(T).Name} was thrown.");
    }

    static int Main(string[] arguments)
    {
        MethodInfo[] tests = Type.GetType(arguments[0], true).GetMethods(BindingFlags.Public | BindingFlags.Static);
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"passed  {test.Name}");
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"FAILED  {test.Name}: {error.InnerException}");
                ++failed;
            }
        }
        return tests.Length > 0 && failed == 0 ? 0 : 1;
    }
}
