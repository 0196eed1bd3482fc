// One for a scene. It steps the ocean, and hands it to every shader that includes twinbit_sea.hlsl.
using Twinbit;
using UnityEngine;

[DefaultExecutionOrder(100)]  // It steps once the ships have given their orders.
public class Sea : MonoBehaviour
{
    static readonly int BufferName = Shader.PropertyToID("TwinbitSea");

    public OceanSpec spec = new OceanSpec
    {
        Spectra = new[] { new Spectrum { SignificantHeight = 1, PeakPeriod = 6, Components = 32 } },
    };

    public Ocean Ocean { get; private set; }

    ShaderRow[] rows;
    ComputeBuffer buffer;

    void Awake() => Ocean = new Ocean(spec, Time.fixedDeltaTime);

    void FixedUpdate() => Ocean.Step();

    void LateUpdate()
    {
        int count = Ocean.GetShaderRows(Vector3.zero, Ocean.Time, ref rows);
        if (buffer == null || buffer.count < rows.Length)
        {
            buffer?.Release();
            buffer = new ComputeBuffer(rows.Length, 16);
            Shader.SetGlobalBuffer(BufferName, buffer);
        }
        buffer.SetData(rows, 0, 0, count);
    }

    void OnDestroy()
    {
        buffer?.Release();
        Ocean?.Dispose();
    }
}
