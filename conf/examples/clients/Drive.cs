// Drives a car past the listener in foleyd's demo, then posts a line and prints its subtitle.
// Attach it to any GameObject in Unity.
// Untried: it has not been run in Unity.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using UnityEngine;

public class Drive : MonoBehaviour
{
    public int port = 17770;

    // A released game names the foleyd in its bundle, and its project, to start its own daemon.
    public string program = "", project = "";

    UdpClient udp;
    System.Diagnostics.Process child;

    void Awake()
    {
        if (program != "")
            StartChild();
        udp = new UdpClient("127.0.0.1", port);
    }

    void OnDestroy()
    {
        udp.Close();
        child?.StandardInput.Close(); // foleyd then ends, as it does if we crash
    }

    void StartChild()
    {
        child = System.Diagnostics.Process.Start(
            new System.Diagnostics.ProcessStartInfo(program, $"\"{project}\" --child")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
            });
        string line = child.StandardOutput.ReadLine(); // "port 40123", once it can play
        if (line == null)
            Debug.LogWarning("foleyd did not start");
        else
            port = int.Parse(line.Split(' ')[1]);
    }

    IEnumerator Start()
    {
        Send("/lease", 5); // if we crash, the engine stops 5 s later
        Send("/subscribe", "/on/ended");
        Send("/subscribe", "/on/subtitle"); // play, event, text, seconds
        Send("/emitter/car/position", -15, 0, 3);
        Send("/emitter/car/post/engine");
        for (int x = -15; x <= 15; x++)
        {
            Send("/emitter/car/position", x, 0, 3); // foleyd's default axes are Unity's
            Send("/emitter/car/param/rpm", 4000 + 100 * x);
            yield return new WaitForSeconds(0.05f);
        }
        Send("/emitter/car/param/rpm"); // with no value, it asks
        Send("/emitter/car/remove");
        Send("/post/vo/bark/morning");
    }

    void Update()
    {
        IPEndPoint sender = null;
        Attempt(() =>
        {
            while (udp.Available > 0)
                Debug.Log(string.Join(" ", Decode(udp.Receive(ref sender))));
        });
    }

    // Values are strings and numbers. Any number may go as a float.
    public void Send(string address, params object[] values)
    {
        string types = "," + string.Concat(values.Select(value => value is string ? 's' : 'f'));
        byte[] packet = new object[] { address, types }.Concat(values).SelectMany(Encode).ToArray();
        Attempt(() => udp.Send(packet, packet.Length));
    }

    // The game goes on if foleyd is not running.
    static void Attempt(Action action)
    {
        try { action(); }
        catch (SocketException error) { Debug.LogWarning("no answer from foleyd: " + error.Message); }
    }

    static IEnumerable<byte> Encode(object value)
    {
        if (value is string text)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            return bytes.Concat(new byte[4 - bytes.Length % 4]);
        }
        int bits = BitConverter.SingleToInt32Bits(Convert.ToSingle(value));
        return BitConverter.GetBytes(IPAddress.HostToNetworkOrder(bits));
    }

    // Returns the address and the values. Replies hold i, f and s only, and are never bundled.
    static List<object> Decode(byte[] packet)
    {
        int at = 0;
        var reply = new List<object> { Take(packet, 's', ref at) };
        foreach (char type in ((string)Take(packet, 's', ref at)).Substring(1))
            reply.Add(Take(packet, type, ref at));
        return reply;
    }

    static object Take(byte[] packet, char type, ref int at)
    {
        int start = at, end = type == 's' ? Array.IndexOf(packet, (byte)0, start) : start;
        at = (end + 4) & ~3;
        if (type == 's')
            return Encoding.UTF8.GetString(packet, start, end - start);
        int bits = IPAddress.NetworkToHostOrder(BitConverter.ToInt32(packet, start));
        return type == 'f' ? BitConverter.Int32BitsToSingle(bits) : (object)bits;
    }
}
